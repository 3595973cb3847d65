// @ts-check
// What has just appeared, or can't yet be seen, takes no press that was aimed at what it replaced.
// A control that must wait has `data-early`, which lists the ways of pressing it that it refuses for now.

import { elementAt, focusedNear, innerTarget } from "./roots.js";

// A doubled or late tap comes within half a second.
const STRAY_MS = 520;
// Nobody reads the dice faster than this, so a call can wait that long even where nothing tumbles.
const READING_MS = 200;
const AIMED_AT = "button, summary, a[href], label, select";
// These do nothing outside a toss, and must never wait during one.
const NEVER_EARLY = "[data-touch]";

/** @typedef {"tap" | "confirm" | "key"} Way A finger or mouse; Enter or Space; the control's `data-key`. */
/** @typedef {{ element: HTMLElement, meaning: string, words: string, box: DOMRect, confirms: boolean, key?: string }} Target */
/** @typedef {{ move?: string, targets: Map<HTMLElement, Target> }} Layout */

/** @type {Way[]} */
const EVERY_WAY = ["tap", "confirm", "key"];

/** @param {HTMLElement} element */
function meaningOf(element) {
  const { dataset } = element;
  return dataset.do ?? dataset.action ?? dataset.select ?? element.querySelector("input")?.name ?? element.tagName;
}

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const boxesMeet = (a, b) =>
  a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;

/** @type {(box: DOMRect, x: number, y: number) => boolean} */
const boxHolds = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/**
 * Whether someone who aimed at one would be content with the other.
 * @param {Target} was
 * @param {Target} is
 */
function sameThing(was, is) {
  return was.meaning === is.meaning || (was.element === is.element && "repeats" in is.element.dataset);
}

/**
 * The ms until an animation that begins by hiding its element is over, or 0 for any other.
 * @param {Animation} animation
 */
function hidesFor({ effect, currentTime }) {
  if (!(effect instanceof KeyframeEffect) || effect.pseudoElement) return 0;
  const left = Number(effect.getComputedTiming().endTime) - Number(currentTime);
  return Number.isFinite(left) && effect.getKeyframes()[0]?.opacity === "0" ? left : 0;
}

export class Aim {
  /**
   * @param {HTMLElement} host
   * @param {AbortSignal} signal
   */
  constructor(host, signal) {
    this.host = host;
    /** @type {WeakMap<Element, Partial<Record<Way, number>>>} Until when each control refuses each way. */
    this.waits = new WeakMap();
    /** @type {(Target & { until: number })[]} What stood somewhere, or had a key, a moment ago. */
    this.gone = [];
    /** @type {HTMLElement | null} The control last pressed in this move. */
    this.used = null;
    /** @type {{ x: number, y: number, time: number, element: HTMLElement | null, meaning: string | null } | null} */
    this.finger = null;
    this.refused = false;
    this.byConfirming = false;
    const first = { capture: true, signal };
    host.addEventListener("pointerdown", (event) => this.onPointerDown(event), first);
    host.addEventListener("mousedown", (event) => this.refused && event.preventDefault(), first);
    host.addEventListener("click", (event) => this.onClick(event), first);
    document.addEventListener("keydown", (event) => this.onKey(event), first);
  }

  /**
   * By the time at which the press was made, which on a busy tablet is well before it is heard.
   * @param {Element | null} element
   * @param {Way} way
   * @param {number} time
   */
  refuses(element, way, time) {
    return element !== null && time < (this.waits.get(element)?.[way] ?? 0);
  }

  /** @param {PointerEvent} event */
  onPointerDown(event) {
    const { clientX: x, clientY: y, timeStamp: time } = event;
    // The pointer passes through an early control, and must not press what lies under it.
    this.host.dataset.aiming = "";
    const under = this.host.querySelector("[data-early]") && elementAt(this.host, x, y);
    delete this.host.dataset.aiming;
    const [top, element] = [under, event.target].map((each) =>
      each instanceof Element ? /** @type {HTMLElement | null} */ (each.closest(AIMED_AT)) : null,
    );
    this.byConfirming = false;
    this.refused = this.refuses(top, "tap", time) || this.refuses(element, "tap", time);
    if (this.refused) event.stopPropagation();
    else this.finger = { x, y, time, element, meaning: element && meaningOf(element) };
  }

  /**
   * A click comes when the finger lifts, and by then something else may be under it.
   * @param {MouseEvent} event
   */
  onClick(event) {
    if (!event.detail || !(event.target instanceof Element)) return;
    const button = event.target.closest("button");
    const meant = this.finger?.meaning;
    const swapped =
      button && meant && meant !== meaningOf(button) && this.refuses(button, "tap", this.finger?.time ?? 0);
    if (!this.refused && !swapped) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.byConfirming = event.key === "Enter" || event.key === " ";
    const target = innerTarget(event);
    if (!this.byConfirming || !(target instanceof Element) || !this.refuses(target, "confirm", event.timeStamp)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * A second press would undo a switch or make the next move, whether or not the kernel has answered the first.
   * @param {HTMLElement} element
   * @param {number} time
   */
  pressed(element, time) {
    if (element.matches(NEVER_EARLY)) return;
    this.used = element;
    if (element.matches("[data-repeats], [data-drag], [data-flight], [data-press]")) return;
    if (element.matches("[aria-pressed], [aria-expanded], [data-play] *"))
      this.hold(element, EVERY_WAY, time + STRAY_MS);
  }

  /** @returns {Layout} */
  layout() {
    const shown = [.../** @type {NodeListOf<HTMLElement>} */ (this.host.querySelectorAll(AIMED_AT))]
      .filter((each) => !each.matches(":disabled, [inert] *, details:not([open]) > :not(summary) *"))
      .map((element) => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const next =
      shown.find(({ element }) => element.contains(focusedNear(element))) ??
      shown.find(({ element }) => "focus" in element.dataset);
    /** @type {Layout["targets"]} */
    const targets = new Map();
    for (const each of shown) {
      const { element } = each;
      const words = element.textContent ?? "";
      targets.set(element, {
        ...each,
        meaning: meaningOf(element),
        words,
        confirms: each === next,
        key: element.dataset.key,
      });
    }
    return { move: this.host.querySelector(".fw")?.getAttribute("data-move") ?? undefined, targets };
  }

  /**
   * Call after any change, with the layout from just before it.
   * @param {Layout} before
   * @param {number} landsIn The ms until what was thrown can be read.
   */
  changedFrom(before, landsIn = 0) {
    const now = performance.now();
    const after = this.layout();
    /** @type {(was?: Target, is?: Target) => boolean} */
    const stays = (was, is) =>
      !!was &&
      !!is &&
      sameThing(was, is) &&
      boxHolds(was.box, is.box.x + is.box.width / 2, is.box.y + is.box.height / 2);

    this.gone = this.gone.filter(({ until }) => until > now);
    const left = [...before.targets.values()].filter((was) => !stays(was, after.targets.get(was.element)));
    this.gone.push(...left.map((was) => ({ ...was, until: now + STRAY_MS })));
    const confirmed = [...before.targets.values()].find((was) => was.confirms);
    // A finger whose own control has gone comes down again on whatever that uncovered.
    const finger = this.finger && now < this.finger.time + STRAY_MS ? this.finger : null;
    const lifted = finger && this.gone.findLast((was) => was.element === finger.element);

    for (const is of after.targets.values()) {
      const { element } = is;
      if (element.matches(NEVER_EARLY)) continue;
      const latest = "caller" in element.dataset ? now + Math.max(landsIn, READING_MS) : Number.POSITIVE_INFINITY;
      const fresh = !stays(before.targets.get(element), is);
      for (const was of fresh ? this.gone : []) {
        if (sameThing(was, is)) continue;
        const until = Math.min(was.until, latest);
        if (boxesMeet(was.box, is.box)) this.hold(element, ["tap"], until);
        if (is.key && is.key === was.key) this.hold(element, ["key"], until);
        if (is.confirms && was.confirms && this.byConfirming) this.hold(element, ["confirm"], until);
      }
      if (lifted && !sameThing(lifted, is) && boxHolds(is.box, finger.x, finger.y)) {
        this.hold(element, ["tap"], finger.time + STRAY_MS);
      }
      if (is.confirms && this.byConfirming && confirmed && !sameThing(confirmed, is)) {
        this.hold(element, ["confirm"], now + STRAY_MS);
      }
    }
    this.holdUsed(before, after, now);
    this.holdUnseen(after, now);
  }

  /**
   * The control just pressed is a new one if it now says something else, or serves the next move of a game.
   * @param {Layout} before
   * @param {Layout} after
   * @param {number} now
   */
  holdUsed(before, after, now) {
    const { used } = this;
    if (!used) return;
    const [was, is] = [before.targets.get(used), after.targets.get(used)];
    const movedOn = before.move !== after.move;
    const reworded = was?.words !== is?.words && !used.matches("[data-repeats], [data-drag]");
    if (is && (reworded || (movedOn && used.closest("[data-play]")))) this.hold(used, EVERY_WAY, now + STRAY_MS);
    if (movedOn) this.used = null;
  }

  /**
   * @param {Layout} layout
   * @param {number} now
   */
  holdUnseen({ targets }, now) {
    for (const animation of this.host.getAnimations({ subtree: true })) {
      const ms = hidesFor(animation);
      if (ms <= 0) continue;
      const hidden = /** @type {KeyframeEffect} */ (animation.effect).target;
      for (const element of targets.keys()) {
        if (hidden?.contains(element)) this.hold(element, EVERY_WAY, now + ms);
      }
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {Way[]} ways
   * @param {number} until
   */
  hold(element, ways, until) {
    const waits = this.waits.get(element) ?? {};
    const longer = ways.filter((way) => until > (waits[way] ?? 0));
    if (!longer.length) return;
    for (const way of longer) waits[way] = until;
    this.waits.set(element, waits);
    this.mark(element);
  }

  /** @param {HTMLElement} element */
  mark(element) {
    const now = performance.now();
    const waits = Object.entries(this.waits.get(element) ?? {}).filter(([, until]) => until > now);
    if (!waits.length) return element.removeAttribute("data-early");
    element.dataset.early = waits.map(([way]) => way).join(" ");
    setTimeout(() => this.mark(element), Math.ceil(Math.min(...waits.map(([, until]) => until)) - now));
  }
}
