// @ts-check
// Shows the widgets of a page that has Voila's front end. Left to itself, that gives up on a slow device, twice over.

{
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const PATIENCE_MS = 120_000;

  /**
   * As much as we use of Jupyter's renderer, its widget manager and Voila's application.
   * @typedef {object} Renderer
   * @property {(output: object) => Promise<void>} renderModel
   * @property {(name: string) => void} addClass
   * @property {{attach: (renderer: Renderer, host: Element) => void}} constructor
   *
   * @typedef {object} Manager
   * @property {boolean} restoredStatus
   * @property {{connect: (listener: (sender: unknown) => void) => void}} restored
   * @property {{createRenderer: (type: string) => Renderer}} rendermime
   *
   * @typedef {{widgetManagerPromise: {promise: Promise<Manager>}}} Voila
   */

  // A widget whose script takes two seconds to load is shown by anywidget, but never hears its kernel.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(Math.max(ms, PATIENCE_MS));

  /**
   * ipywidgets looks for a model for two seconds, and says "model not found" for good if it comes as they end.
   * So no view is asked for until every model is there.
   * @param {Voila} voila
   */
  const showWidgets = async (voila) => {
    const manager = await voila.widgetManagerPromise.promise;
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    for (const output of document.querySelectorAll(".page-widget")) {
      const renderer = manager.rendermime.createRenderer(VIEW);
      renderer.renderModel(JSON.parse(output.querySelector("script")?.textContent ?? ""));
      renderer.addClass("jp-OutputArea-output");
      renderer.constructor.attach(renderer, output);
    }
  };

  // Voila sets this once it has started.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(voila) {
      Object.defineProperty(window, "jupyterapp", { value: voila });
      showWidgets(voila);
    },
  });
}
