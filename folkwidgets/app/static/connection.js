// A page's heartbeat, and its way back when the kernel stops answering. Games are kept in the browser, so that is a reload.
(() => {
  const BEAT = "heartbeat";
  const BEAT_MS = 2000;
  // Silence is counted in beats, not in seconds: a hidden tab's timers may run only once a minute.
  const SILENT_BEATS = 3;
  const HEALTHY_BEATS = 8;
  const PAUSES_MS = [700, 2000, 5000]; // before each reload in a row; after the last, a person decides
  const LONGEST_PROBE_MS = 5000;

  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const route = `${baseUrl}api/kernels/${kernelId}`;
  const notice = document.querySelector(".page-offline");
  let socket, probing;
  let [unanswered, answered, lost, leaving] = [0, 0, false, false];

  // The history entry outlives a reload, belongs to this tab alone, and needs no leave to store anything.
  const reloads = () => history.state?.reloads ?? 0;
  const setReloads = (reloads) => history.replaceState({ ...history.state, reloads }, "");

  // 204 from a live kernel, 410 from our server without it, and anything else from what stands between.
  async function knock() {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), 2 * BEAT_MS);
    try {
      return (await fetch(`${route}/heartbeat`, { method: "POST", redirect: "manual", signal: limit.signal })).status;
    } catch {
      return limit.signal.aborted ? "slow" : "unreachable";
    }
  }

  async function check() {
    const answer = await knock();
    if (!leaving && answer !== 204 && answer !== "slow") lose();
  }

  function beat() {
    if (lost) return;
    // A busy server may take long to set a page up, and a reload would only add to its work.
    if (document.body.dataset.state === "ready" && answered > 0 && ++unanswered > SILENT_BEATS) lose();
    else if (socket?.readyState === WebSocket.OPEN) socket.send(BEAT);
    else check();
  }

  function say(words) {
    notice.querySelector("[role=alert]").textContent = notice.dataset[words];
  }

  function lose() {
    if (lost) return;
    lost = true;
    document.body.dataset.connection = "lost";
    document.querySelectorAll(".page-output").forEach((output) => (output.inert = true));
    document.dispatchEvent(new Event("folkwidgets:lost"));
    notice.hidden = false;
    // The notice, not its button: a key that was meant for the game must not press it.
    notice.focus({ preventScroll: true });
    say(reloads() < PAUSES_MS.length ? "lost" : "stuck");
    probeAfter(PAUSES_MS[reloads()]);
  }

  function probeAfter(pause) {
    clearTimeout(probing);
    if (reloads() >= PAUSES_MS.length) return;
    const probe = async () => {
      // A hidden tab that reloaded would take the game from the tab in use.
      if (document.hidden) return;
      if ([204, 410].includes(await knock())) reload(reloads() + 1);
      else probeAfter(Math.min(1.5 * pause, LONGEST_PROBE_MS));
    };
    // Unevenly, so that a class does not come back in the same instant.
    probing = setTimeout(probe, pause * (1 + Math.random() / 2));
  }

  function reload(count) {
    clearTimeout(probing);
    setReloads(count);
    location.reload();
  }

  notice.querySelector("button").addEventListener("click", async () => {
    say("trying");
    // A proxy's login page is worth going to; its error page, or the browser's, is not.
    if ((await knock()) < 500) return reload(0);
    say("away");
    setReloads(0);
    probeAfter(PAUSES_MS[0]);
  });

  // Voila opens the socket and keeps it to itself. These listeners come first, so it hears neither the beats nor the
  // end, after which it would reconnect to a game that has missed moves.
  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      if (!this.url.includes(`/${kernelId}/channels`)) return;
      socket = this;
      this.addEventListener("open", beat);
      this.addEventListener("message", (event) => {
        unanswered = 0;
        if (event.data !== BEAT) return;
        event.stopImmediatePropagation();
        if (++answered === HEALTHY_BEATS && !lost) setReloads(0);
      });
      for (const ending of ["close", "error"]) {
        this.addEventListener(ending, (event) => {
          event.stopImmediatePropagation();
          if (!leaving) lose();
        });
      }
    }
  };

  // Voila ends the kernel here. If the page then stays after all, it is lost like any other.
  addEventListener("beforeunload", () => {
    [leaving, unanswered] = [true, -2 * SILENT_BEATS];
    setTimeout(() => (leaving = false), 3 * SILENT_BEATS * BEAT_MS);
  });
  // "Offline" alone proves nothing: the server may be on this very machine.
  const wake = () => (lost ? probeAfter(PAUSES_MS[reloads()]) : check());
  addEventListener("online", wake);
  addEventListener("offline", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  setInterval(beat, BEAT_MS);
})();
