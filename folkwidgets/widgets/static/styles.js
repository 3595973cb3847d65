// @ts-check
// anywidget adds each widget's styles to the head, where a later copy of the shared ones would undo a game's own.

/** @param {string | undefined} css A widget's `_css`. Our own pages link the styles in order, and give none. */
export function putOwnStylesLast(css) {
  const own = css?.split("/* own styles */")[1];
  if (!own || [...document.querySelectorAll("body > style")].some((style) => style.textContent === own)) return;
  document.body.append(Object.assign(document.createElement("style"), { textContent: own }));
}
