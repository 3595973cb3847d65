// @ts-check
// Written into each page, in syntax that any browser reads. It runs before the widgets are first painted.
// biome-ignore-all lint: newer syntax would stop the very browsers that this is for
(function () {
  var page = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("site-page")).textContent || "");
  var status = /** @type {HTMLElement} */ (document.querySelector(".site-status"));

  /**
   * @param {string} why
   * @param {string} sentence With none, the status is hidden.
   */
  function stop(why, sentence) {
    status.setAttribute("data-show", sentence && why);
    status.getElementsByTagName("p")[0].textContent = sentence;
    document.body.setAttribute("data-state", why);
  }

  // The scene in the HTML is a new game's or an empty sheet's, which is not what this visitor is about to see.
  function opensElsewhere() {
    for (var n = 0; n < page.canvases.length; n++) {
      var memory = page.canvases[n].state._memory;
      if (!memory.name) continue;
      if (memory.wishes.indexOf(location.hash.slice(1)) >= 0) return true;
      try {
        if (localStorage.getItem("folkwidgets " + memory.name)) return true;
      } catch (_forbidden) {}
    }
    return false;
  }

  // A browser runs no module or worker from a disk. As in an old one, trying again cannot help.
  if (location.protocol === "file:") return stop("old", page.words.file);
  // old_browser.js has said so.
  if (document.body.hasAttribute("data-old")) return stop("old", "");
  if (opensElsewhere()) document.body.setAttribute("data-kept", "");
  status.getElementsByTagName("button")[0].onclick = function () {
    location.reload();
  };
  // Till site.js has come, nothing else can say that it hasn't.
  function giveUp() {
    if (!status.hasAttribute("data-watched")) stop("failed", page.words.failed);
  }
  setTimeout(giveUp, 30000);
  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement) giveUp();
    },
    true,
  );
})();
