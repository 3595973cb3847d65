// @ts-check
// anywidget adds each widget's styles to the head, where a later copy of the shared ones would undo a game's own.

/** @param {string | undefined} css A widget's `_css`. Our own pages link the styles in order, and give none. */
export function putOwnStylesLast(css) {
  const own = css?.split("/* own styles */")[1];
  if (!own || [...document.querySelectorAll("body > style")].some((style) => style.textContent === own)) return;
  document.body.append(Object.assign(document.createElement("style"), { textContent: own }));
}

/**
 * After a reload, marimo 0.26 fills a widget's shadow root before it has the widget's styles, and never adds them.
 * @param {Element} host
 * @param {string | undefined} css
 * @param {AbortSignal} ended
 */
export function styleShadowRoot(host, css, ended) {
  const root = host.getRootNode();
  if (!css || !(root instanceof ShadowRoot)) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  ended.addEventListener("abort", () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}
