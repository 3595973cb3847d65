// A calling window, timed here from the moment the throw lands, so that the network's lag decides nothing.
// The element has `data-race` (a number for each window), `data-window` (ms, 0 for no limit) and `data-do`.
// With `data-tick` it reports the time that often, so that computers can shout without the page knowing when.

const TOGETHER_MS = 60;

export class Race {
  constructor(element, landsIn, send) {
    this.element = element;
    this.send = send;
    this.calls = [];
    this.opens = Infinity;
    this.timers = [];
    // The clock starts with the frame that paints the throw, which never comes in a hidden tab.
    this.frame = requestAnimationFrame(() => this.open(landsIn));
  }

  open(landsIn) {
    this.opens = performance.now() + landsIn;
    const length = Number(this.element.dataset.window);
    if (!length) return;
    this.bar = this.element.animate([{ scale: "1 1" }, { scale: "0 1" }], {
      duration: length,
      delay: landsIn,
      fill: "both",
    });
    // Until it is heard: a shared table's store may have been too busy.
    const close = () => {
      this.report(true);
      this.timers.push(setTimeout(close, 2000));
    };
    this.timers.push(setTimeout(close, landsIn + length));
    const tick = Number(this.element.dataset.tick);
    for (let at = tick; tick && at < length; at += tick) this.timers.push(setTimeout(() => this.report(false), landsIn + at));
  }

  since(time) {
    return Math.round(Math.max(time - this.opens, -1));
  }

  // Each report repeats every call, and waits a moment for fingers that came down together.
  call(caller, command, time) {
    if (this.calls.some((call) => call.caller === caller)) return;
    this.calls.push({ caller, command, ms: this.since(time) });
    this.timers.push(setTimeout(() => this.report(false), TOGETHER_MS));
  }

  report(closed) {
    const calls = this.calls.map(({ command, ms }) => [command, ms]);
    this.send(this.element, { calls, now: this.since(performance.now()), closed });
  }

  end() {
    cancelAnimationFrame(this.frame);
    this.timers.forEach(clearTimeout);
    this.bar?.cancel();
  }
}
