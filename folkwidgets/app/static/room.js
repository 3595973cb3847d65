// Keeps a pupil's page where the class is. It asks the server, not the kernel, which may be busy or not there at all.
(() => {
  const POLL_MS = 2000;
  const PATIENCE_MS = 8000;
  const { join, code, place, standing } = document.querySelector(".page-strip").dataset;
  const language = `lang=${document.documentElement.lang}`;
  let [asking, leaving] = [false, false];

  // A count that was being typed joins the pool before the page goes. What gets no answer stays in the outbox.
  async function sendTyping() {
    const settled = [];
    document.dispatchEvent(new CustomEvent("folkwidgets:flush", { detail: settled }));
    const until = Date.now() + POLL_MS;
    while (!settled.every((is) => is()) && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 50));
  }

  async function poll() {
    // A hidden tab that moved on would take the game from the tab in use.
    if (asking || leaving || document.hidden) return;
    asking = true;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const answer = await fetch(`${join}/${code}/poll?place=${place}`, { method: "POST", signal: patience.signal });
      const now = answer.ok ? await answer.json() : { standing };
      if (now.standing === standing || leaving) return;
      await sendTyping();
      if (leaving) return;
      location.replace(now.over ? `${join}?over&${language}` : `${join}/${code}?${language}`);
    } catch {
      // The laptop is asleep or out of reach. connection.js says so.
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
  document.addEventListener("visibilitychange", poll);
  // Unevenly, so that a class does not move in the same instant.
  setInterval(poll, POLL_MS * (0.75 + Math.random() / 2));
})();
