// @ts-check
// Written into each page, in syntax that any browser reads.
// biome-ignore-all lint: newer syntax would stop the very browsers that this is for
(function () {
  function isRecent() {
    try {
      // The last to come, of what the pages use, in Safari (16.4), Firefox (121) and Chrome (117).
      new DecompressionStream("deflate-raw");
      if (!CSS.supports("selector(:has(a))") || !CSS.supports("grid-template-rows", "subgrid")) return false;
      return typeof WebAssembly === "object" || !document.querySelector(".page-static");
    } catch (_lacking) {
      return false;
    }
  }

  if (isRecent()) return;
  document.body.setAttribute("data-old", "");
  /** @type {HTMLElement} */ (document.querySelector(".page-old")).removeAttribute("hidden");
})();
