// @ts-check
// marimo puts each widget in a shadow root. The document then knows only that root's host, and none of our elements.

/** @param {Node} node */
function rootAround(node) {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? root : document;
}

/**
 * What has the focus, as seen from this node.
 * @param {Node} node
 */
export const focusedNear = (node) => rootAround(node).activeElement;

/**
 * @param {Node} node
 * @param {number} x
 * @param {number} y
 */
export const elementAt = (node, x, y) => rootAround(node).elementFromPoint(x, y);

/**
 * The target of an event that is heard on the document.
 * @param {Event} event
 */
export const innerTarget = (event) => event.composedPath()[0];

/**
 * Every element of the page in order, those in shadow roots too.
 * @param {ParentNode} root
 * @returns {Element[]}
 */
export function everyElement(root = document) {
  return [...root.querySelectorAll("*")].flatMap((each) =>
    each.shadowRoot ? [each, ...everyElement(each.shadowRoot)] : each,
  );
}
