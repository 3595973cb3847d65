// @ts-check
// Boxes with `data-count`, which a partner or the teacher may change too. Each follows the kernel's count even while it
// holds the caret, but not while someone is typing in it.

import { focusedNear } from "./roots.js";

// A slow pupil's time between two digits. It also gives the kernel time to answer.
const COUNT_QUIET_MS = 2000;
const COUNT_LOOK_MS = 250;
const COUNT_BOXES = "input[data-count]";

export class Counts {
  /**
   * @param {HTMLElement} host
   * @param {(box: HTMLInputElement) => boolean} unanswered Whether the box's text is still in the outbox.
   * @param {AbortSignal} signal
   */
  constructor(host, unanswered, signal) {
    this.host = host;
    this.unanswered = unanswered;
    this.timer = 0;
    /** @type {WeakMap<EventTarget, number>} Until when each box is left as it was typed. */
    this.spared = new WeakMap();
    for (const type of ["input", "change", "focusout"]) {
      host.addEventListener(type, (event) => this.note(event), { signal });
    }
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** @param {Event} event */
  note({ type, target }) {
    if (!(target instanceof HTMLInputElement && target.matches(COUNT_BOXES))) return;
    const quiet = performance.now() + COUNT_QUIET_MS;
    // Without `data-typed`, a form sends nothing before Enter or leaving the box.
    if (type === "input") this.spared.set(target, target.closest("[data-typed]") ? quiet : Infinity);
    else if (this.spared.get(target) === Infinity) this.spared.set(target, quiet);
    this.show();
  }

  show() {
    clearTimeout(this.timer);
    let behind = false;
    for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (this.host.querySelectorAll(COUNT_BOXES))) {
      if (Number(box.value) === Number(box.defaultValue)) continue;
      if (performance.now() < (this.spared.get(box) ?? 0) || this.unanswered(box)) behind = true;
      else rewriteCount(box);
    }
    if (behind) this.timer = window.setTimeout(() => this.show(), COUNT_LOOK_MS);
  }
}

/**
 * Whoever came to type over the old count, or into an empty box, types over the new one: a 7 must not make 27.
 * @param {HTMLInputElement} box
 */
function rewriteCount(box) {
  box.value = box.defaultValue;
  if (box === focusedNear(box)) box.select();
}
