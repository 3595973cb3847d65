// @ts-check
// Time in this page moves only when a test says so: timers, frames, animations and events' timestamps.
(() => {
  const FRAME_MS = 16;
  const realFrame = requestAnimationFrame.bind(window);
  /** @type {Map<number, { at: number, run: () => void, every?: number }>} */
  const timers = new Map();
  /** @type {WeakMap<Animation, number>} */
  const begun = new WeakMap();
  let [now, count] = [1000, 0];

  /** @type {(run: () => void, ms?: number, every?: number) => number} */
  const start = (run, ms = 0, every = undefined) => {
    timers.set(++count, { at: now + ms, run, every });
    return count;
  };
  /** @param {number} id */
  const stop = (id) => timers.delete(id);

  function showAnimations() {
    for (const animation of document.getAnimations()) {
      if (!begun.has(animation)) begun.set(animation, now);
      const age = now - (begun.get(animation) ?? now);
      animation.pause();
      if (age >= Number(animation.effect?.getComputedTiming().endTime)) animation.finish();
      else animation.currentTime = age;
    }
  }

  /**
   * Stops early when `interrupted`, and gives the ms that passed.
   * @param {number} ms
   * @param {() => boolean} interrupted
   */
  function pass(ms, interrupted) {
    const [from, end] = [now, now + ms];
    showAnimations();
    while (now < end && !interrupted()) {
      const [next] = [...timers].filter(([, { at }]) => at <= end).sort((a, b) => a[1].at - b[1].at);
      now = next ? next[1].at : end;
      if (!next) break;
      const [id, timer] = next;
      if (timer.every) timer.at += timer.every;
      else stop(id);
      timer.run();
    }
    showAnimations();
    return now - from;
  }

  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  Object.assign(window, {
    setTimeout: start,
    setInterval: (/** @type {() => void} */ run, /** @type {number} */ ms) => start(run, ms, ms),
    requestAnimationFrame: (/** @type {() => void} */ run) => start(run, FRAME_MS),
    clearTimeout: stop,
    clearInterval: stop,
    cancelAnimationFrame: stop,
    stepped: { pass, frame: () => new Promise(realFrame) },
  });
})();
