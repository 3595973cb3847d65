// The life of a page that has a kernel: from loading to ready, and its goodbye.
(() => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  // Voila puts a renderer in each output at once, and the widget's view in the renderer when the kernel has answered.
  const isShown = (output) => {
    const view = output.querySelector(":scope > div > *");
    return view !== null && (view.hasChildNodes() || view.matches(".jupyter-widgets"));
  };
  const widgets = [...document.querySelectorAll(".page-widget")];
  const check = () => {
    if (!widgets.every(isShown)) return;
    observer.disconnect();
    document.body.dataset.state = "ready";
  };
  const observer = new MutationObserver(check);
  observer.observe(document.querySelector("main"), { childList: true, subtree: true });
  check();

  // Jupyter's renderer gives a figure no text. `load` does not bubble, so it is caught on its way down.
  document.addEventListener("load", ({ target }) => {
    if (target.matches?.(".page-output img:not([alt])")) target.alt = target.closest(".page-output").dataset.alt;
  }, true);

  // Voila says goodbye on `beforeunload`, which phones do not send, and only once it has started.
  addEventListener("pagehide", () => navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`));
  // The Back button can revive a page whose kernel has ended.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
