// Keeps a pupil's page where the class is. It asks the server, not the kernel, which may be busy or not there at all.
(() => {
  const POLL_MS = 2000;
  const PATIENCE_MS = 8000;
  const SAME_HANDS_MS = 5 * 60_000;
  const { join, code, place, standing } = document.querySelector(".page-strip").dataset;
  // A lesson may be in the fallback of the pupil's language, and its notice is then in theirs.
  const language = `lang=${(document.querySelector(".page-translation[lang]") ?? document.documentElement).lang}`;
  let [asking, leaving] = [false, false];
  let answeredAt = Date.now();

  // A tab that comes back into view may be in other hands, so its work shows only once the server has been asked.
  // Not with `visibility`, which would take the caret out of its box.
  function cover(covered) {
    for (const { style } of document.querySelectorAll(".page-output")) {
      style.opacity = covered ? "0" : "";
      style.pointerEvents = covered ? "none" : "";
    }
  }

  // A count that was being typed joins the pool before the page goes. What gets no answer stays in the outbox.
  async function sendTyping() {
    const settled = [];
    document.dispatchEvent(new CustomEvent("folkwidgets:flush", { detail: settled }));
    const until = performance.now() + POLL_MS;
    while (!settled.every((is) => is()) && performance.now() < until) await new Promise((resolve) => setTimeout(resolve, 50));
  }

  async function poll() {
    // A hidden tab that moved on would take the game from the tab in use.
    if (asking || leaving || document.hidden) return;
    asking = true;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const answer = await fetch(`${join}/${code}/poll?place=${place}`, { method: "POST", signal: patience.signal });
      if (!answer.ok) throw new Error(answer.statusText);
      const now = await answer.json();
      if (now.standing === standing) {
        answeredAt = Date.now();
        return cover(document.hidden);
      }
      if (leaving) return;
      await sendTyping();
      if (leaving) return;
      location.replace(now.over ? `${join}?over&${language}` : `${join}/${code}?${language}`);
    } catch {
      // The laptop is asleep or out of reach. connection.js says so.
      // By the date, which unlike performance.now() goes on while a tablet sleeps, but can be set back.
      if (Math.abs(Date.now() - answeredAt) < SAME_HANDS_MS) cover(document.hidden);
    } finally {
      clearTimeout(timer);
      asking = false;
    }
  }

  // A page that is on its way elsewhere is left to get there.
  addEventListener("beforeunload", () => {
    leaving = true;
    setTimeout(() => (leaving = false), PATIENCE_MS);
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? cover(true) : poll()));
  // Unevenly, so that a class does not move in the same instant.
  setInterval(poll, POLL_MS * (0.75 + Math.random() / 2));
})();
