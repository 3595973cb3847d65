// @ts-check
// The bar that says how far Python is, and offers to try again. messages.py writes its HTML.

// The downloads take this much of the bar. The rest is for Python's start and for the page's own code.
const DOWNLOADS = 0.7;
const STARTED = 0.9;

export class Status {
  /** @param {Record<string, string>} words */
  constructor(words) {
    this.words = words;
    this.element = /** @type {HTMLElement} */ (document.querySelector(".site-status"));
    this.text = this.element.getElementsByTagName("p")[0];
    this.bar = this.element.getElementsByTagName("progress")[0];
    this.button = this.element.getElementsByTagName("button")[0];
    this.element.dataset.watched = "";
    // The widgets are inert, so a tap on one lands on what is behind it.
    addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
      if (this.element.dataset.show !== "starting") return;
      const boxes = [...document.querySelectorAll(".page-widget")].map((each) => each.getBoundingClientRect());
      if (boxes.some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom)) this.askToWait();
    });
  }

  askToWait() {
    this.text.textContent = this.words.wait;
    const change = matchMedia("(prefers-reduced-motion: reduce)").matches ? { opacity: 0.6 } : { scale: 1.08 };
    this.element.animate([{ ...change, offset: 0.3 }], 400);
  }

  /** @param {string} what */
  show(what) {
    if (this.element.dataset.show === what) return;
    this.element.dataset.show = what;
    this.text.textContent = this.words[what] ?? "";
  }

  hide() {
    this.show("");
  }

  get offering() {
    return ["failed", "broken"].includes(this.element.dataset.show ?? "");
  }

  /** @param {{share: number, started?: boolean}} progress */
  starting({ share, started }) {
    this.bar.value = Math.max(this.bar.value, started ? STARTED : share * DOWNLOADS);
  }

  /** @param {{share: number | null}} progress Null if it isn't known. */
  fetching({ share }) {
    // A game may be waiting for "Try again", which another download must not take away.
    if (document.body.dataset.state !== "ready" || this.offering) return;
    if (share === 1) return this.hide();
    this.show("fetching");
    if (share === null) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  /**
   * @param {string} why
   * @param {() => void} retry
   */
  offer(why, retry) {
    this.show(why);
    this.button.onclick = retry;
  }
}
