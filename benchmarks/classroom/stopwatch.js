// Runs before a page's own scripts, and notes when things reach the screen, in ms since 1970.
(() => {
  const watch = (window.stopwatch = { clicked: null, painted: null, playable: null });
  const now = () => performance.timeOrigin + performance.now();
  const afterThisFrame = (note) => requestAnimationFrame(() => setTimeout(note));
  let boards = 0;
  const changed = () => {
    boards += 1;
    afterThisFrame(() => (watch.painted ??= now()));
  };

  document.addEventListener("click", (event) => (watch.clicked = performance.timeOrigin + event.timeStamp), true);

  // Ours: the move's number changes with the pieces.
  new MutationObserver(changed).observe(document, { subtree: true, attributeFilter: ["data-move"] });

  // Output: another image is in the page, and decoded. It may have loaded before it was put there.
  let shown;
  new MutationObserver(() => {
    const image = document.querySelector(".widget-output img[src^='data:image/png']");
    if (!image || image.src === shown) return;
    shown = image.src;
    image.decode().then(changed);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["src"] });

  // ipympl: it draws each image that arrives on a canvas.
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    if (source instanceof HTMLImageElement && source.naturalWidth) changed();
    return drawImage.call(this, source, ...place);
  };

  const visible = (selector) => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true });
  const isPlayable = () =>
    visible("[data-action=throw]")
      ? [...document.images].every((image) => image.complete)
      : boards && visible(".widget-button") && visible(".jupyter-matplotlib canvas, .widget-output img");
  const look = () => {
    if (isPlayable()) setTimeout(() => (watch.playable = performance.now()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})();
