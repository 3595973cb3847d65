// One view of a scene: it paints, keeps the focus somewhere useful, and turns presses into messages.

import { Aim } from "./aim.js";
import { upload } from "./files.js";
import { holdBack, nudge, travel, tumble } from "./motion.js";
import { Race } from "./race.js";
import { elementAt, everyElement, focusedNear, innerTarget } from "./roots.js";
import { Speaker } from "./speaker.js";
import { Toss } from "./toss.js";
import { update } from "./tree.js";
import { Typing } from "./typing.js";

// These answer when the finger comes down, which also lets several people press at once.
const TIMED = "[data-caller], [data-flight], [data-touch], [data-press]";

const LIVE_MS = 80;

const usable = (element) => !element.matches(":disabled, [inert] *") && element.getClientRects().length > 0;
const nextField = (field) => [...field.form.querySelectorAll("input")].find((_, n, all) => all[n - 1] === field);
const commandOf = ({ dataset }) => dataset.do ?? dataset.action ?? `select ${dataset.select}`;

// By its place for a digit, which needs Shift on a French keyboard, and for a letter on a Korean or Russian one.
function keyOf({ code, key }) {
  const byPlace = /^(Digit|Numpad)\d$/.test(code) || (/^Key.$/.test(code) && !/^[ -~]$/.test(key));
  return byPlace ? code.at(-1) : key.toUpperCase();
}

export class View {
  constructor(host, sprites, post, outbox) {
    this.host = host;
    this.sprites = sprites;
    this.post = post;
    this.timers = new Map();
    this.listening = new AbortController();
    this.typing = new Typing(host, outbox, this.listening.signal);
    this.aim = new Aim(host, this.listening.signal);
    this.speaker = new Speaker(host, this.listening.signal);
    // Otherwise JupyterLab takes our keys for its own commands.
    host.dataset.lmSuppressShortcuts = "true";
    // It also cancels any line break typed in a cell, and with it Enter's submitting of a form.
    const keepEnter = (event) => event.inputType === "insertLineBreak" && event.stopPropagation();
    host.addEventListener("beforeinput", keepEnter, { capture: true, signal: this.listening.signal });
    const on = (target, type, handle) =>
      target.addEventListener(type, handle.bind(this), { signal: this.listening.signal });
    on(host, "click", this.onClick);
    on(host, "pointerdown", this.onPointerDown);
    on(host, "pointermove", this.onPointerMove);
    on(host, "change", this.onChange);
    on(host, "input", this.onInput);
    on(host, "submit", (event) => event.preventDefault());
    on(document, "keydown", this.onKey);
    on(document, "folkwidgets:lost", this.stopClocks);
  }

  get root() {
    return this.part.element;
  }

  send = (element, more = {}, buffers = []) => {
    const form = element.closest("form");
    if (form) more.form = Object.fromEntries(new FormData(form));
    this.post({ action: commandOf(element), move: Number(this.root.dataset.move), ...more }, buffers);
  };

  // What is done to an element with `data-sure` goes through the outbox.
  insistsOn(command) {
    const element = this.part?.element.querySelector(`[data-sure][data-do="${CSS.escape(command)}"]`);
    return Boolean(element) && !element.closest("[inert]");
  }

  // Whether a message from the outbox, which may date from before a reload, has its element here.
  offers({ action, about }) {
    if (about === undefined) return this.insistsOn(action);
    const form = this.part?.element.querySelector(`form[data-typed][data-do="${CSS.escape(action)}"]`);
    return form?.dataset.typed === about && !form.closest("[inert]");
  }

  // A newer tab has taken over.
  giveWay() {
    const notice = this.part && this.root.querySelector(".fw-elsewhere");
    if (!notice?.hidden) return;
    this.stopClocks();
    for (const child of this.root.children) child.inert = child !== notice;
    notice.hidden = false;
    notice.querySelector("button").focus({ preventScroll: true });
  }

  startAfresh() {
    this.stopClocks();
    this.lastLayout ??= this.aim.layout();
    this.part?.element.remove();
    this.part = this.race = this.toss = null;
  }

  paint(tree) {
    const first = !this.part;
    const focused = this.host.contains(focusedNear(this.host)) && focusedNear(this.host);
    const changed = [];
    const before = this.lastLayout ?? this.aim.layout();
    this.lastLayout = null;
    this.part = update(this.part, tree, this.sprites, changed);
    if (first) this.host.append(this.root);
    this.root.tabIndex = -1;
    this.typing.show();
    const having = (name) => changed.filter((change) => change[1] === name).map(([element]) => element);

    const landsIn = first ? 0 : Math.max(0, ...having("data-fall").map((image) => tumble(image, this.sprites)));
    if (landsIn) this.root.querySelectorAll("[data-tells]").forEach((words) => holdBack(words, landsIn));
    if (!first) having("data-path").forEach(travel);
    this.speaker.show();
    if (!first) this.speaker.painted(having, landsIn);
    if (having("data-move").length) {
      this.toss?.end();
      this.toss = null;
    }
    this.keepRace(having("data-race"), landsIn);
    this.keepTimers(having("data-round"), landsIn);
    if (focused) this.keepFocus(focused, having("data-focus"));
    // A new `data-reveal` brings its element back into view, as when something tall beside it has closed.
    if (!first) having("data-reveal").forEach((element) => element.scrollIntoView({ block: "nearest" }));
    this.aim.changedFrom(before, landsIn);
  }

  keepRace(opened, landsIn) {
    if (opened.length || this.race?.element.isConnected === false) {
      this.race?.end();
      const element = opened.find((each) => each.dataset.race);
      this.race = element && new Race(element, landsIn, this.send);
    }
  }

  // An element with `data-after` sends its command that many ms after each change of its `data-round`.
  keepTimers(begun, landsIn) {
    for (const [element, timer] of this.timers) {
      if (element.isConnected && !begun.includes(element)) continue;
      clearTimeout(timer);
      this.timers.delete(element);
    }
    for (const element of begun.filter((each) => each.dataset.after)) {
      const wait = landsIn + Number(element.dataset.after);
      // A count that people must stop waits for a frame, which never comes in a hidden tab.
      const send = () => this.send(element);
      this.timers.set(element, setTimeout("mark" in element.dataset ? () => requestAnimationFrame(send) : send, wait));
    }
  }

  // `data-focus` marks the obvious next thing. It takes the focus if that was lost or was already in play.
  keepFocus(focused, offered) {
    const lost = !focused.isConnected || !usable(focused);
    const inPlay = focused === this.root || focused.closest("[data-play]");
    if (!lost && !(inPlay && offered.some((element) => "focus" in element.dataset))) return;
    // Typing goes on in the box that has replaced this one, and not in an earlier one.
    const renewed = focused.matches("input") ? offered.filter((element) => element.matches("input[data-focus]")) : [];
    const next = [...renewed, ...this.root.querySelectorAll("[data-focus]")].find(usable);
    (next ?? this.root).focus({ preventScroll: true });
  }

  // `data-press` reports the `data-mark` that was showing when the finger came down.
  press(element, time) {
    const { dataset } = element;
    this.typing.finish();
    this.aim.pressed(element, time);
    if (element.matches(".fw-shout, [data-press]")) this.speaker.strike("slap");
    if (dataset.flight && this.toss?.holds(time)) this.speaker.strike("catch");
    if (dataset.touch && this.toss) this.speaker.play("touch");
    if (dataset.caller && this.race) this.race.call(dataset.caller, commandOf(element), time);
    else if (dataset.flight && this.toss) this.toss.grasp(time);
    else if (dataset.flight) this.toss = new Toss(element, this.send);
    else if (dataset.touch && this.toss) this.toss.touch(element);
    else if (dataset.touch) nudge(this.root.querySelector("[data-flight]"));
    else if ("press" in dataset) this.send(element, { mark: Number(this.root.querySelector("[data-mark]").dataset.mark) });
    else this.send(element);
  }

  onPointerDown(event) {
    const element = event.target.closest(TIMED);
    this.pressedAtOnce = Boolean(element);
    this.dragged = event.target.closest("[data-drag]");
    if (element && usable(element) && event.button === 0) this.press(element, event.timeStamp);
  }

  // A finger drawn across the mat sweeps what it passes. One that began on a `data-drag` presses each other that it meets.
  onPointerMove(event) {
    if (!event.buttons || !(this.toss || this.dragged)) return;
    const thing = elementAt(this.host, event.clientX, event.clientY)?.closest("[data-sweep], [data-drag]");
    if (!thing || !this.host.contains(thing)) return;
    if (this.toss) this.toss.touch(thing);
    else if (thing !== this.dragged && usable(thing)) this.soon((this.dragged = thing));
  }

  // `detail` counts the clicks in a row. It is 0 from a key or a screen reader, which send no pointer events.
  onClick(event) {
    const button = event.target.closest("button");
    this.closeMenus(button ? null : event.target);
    if (!button || (event.detail && this.pressedAtOnce)) return;
    if ("mute" in button.dataset) return this.speaker.toggle();
    if (button.dataset.goes) return this.goTo(button.dataset.goes);
    const doubled = event.detail > 1 && event.timeStamp - this.clicked < 350;
    if (doubled && !("repeats" in button.dataset)) return; // as when two real dice show the same face
    this.clicked = event.timeStamp;
    this.press(button, event.timeStamp);
  }

  // `data-goes` leads to the next widget with that `data-place`, and shows it from the heading above it.
  goTo(name) {
    const all = everyElement();
    const below = all.slice(all.indexOf(this.host) + 1);
    const place = below.find((each) => each.dataset?.place === name);
    if (!place) return;
    (below.slice(0, below.indexOf(place)).findLast((each) => each.matches("h2")) ?? place).scrollIntoView();
    place.closest(".fw").focus({ preventScroll: true });
  }

  // The focus goes back to a menu's own button, since what had it is about to be hidden.
  closeMenus(unlessAround) {
    for (const menu of this.root.querySelectorAll("details[data-menu][open]")) {
      if (menu.contains(unlessAround)) continue;
      if (menu.contains(focusedNear(menu))) menu.querySelector("summary").focus({ preventScroll: true });
      const before = this.aim.layout();
      menu.open = false;
      this.aim.changedFrom(before);
    }
  }

  onChange(event) {
    if (event.target.type === "file") {
      this.closeMenus(null);
      return upload(event.target, this.send);
    }
    const form = event.target.closest("form[data-do]:not([data-typed])");
    if (form) this.send(form, { field: event.target.name });
  }

  // A form with `data-live` reports while it is being slid.
  onInput(event) {
    const form = event.target.closest("form[data-live]");
    if (form) this.soon(form, { field: event.target.name });
  }

  // Of many reports in a row, only the latest goes, and no faster than a kernel can answer.
  soon(element, more) {
    this.latest = () => element.isConnected && this.send(element, more);
    this.waiting ??= setTimeout(() => {
      this.waiting = null;
      this.latest();
    }, LIVE_MS);
  }

  onKey(event) {
    const target = innerTarget(event);
    const alone = target === document.body && document.querySelectorAll(".fw").length === 1;
    if (!this.part || (!alone && !this.host.contains(target))) return;
    if (event.key === "Escape") return this.closeMenus(null);
    if (event.key === "Enter" && target.enterKeyHint === "next") return nextField(target)?.focus();
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea")) return;
    const confirms = event.key === " " || event.key === "Enter";
    const onControl = target.matches("button, summary, a, [tabindex='0']");
    const candidates = confirms ? "[data-focus]" : `[data-key="${CSS.escape(keyOf(event))}"]`;
    const element = confirms && onControl ? target : [...this.root.querySelectorAll(candidates)].find(usable);
    if (!element || (element === target && confirms && !element.matches("button"))) return;
    // A button's own click comes when Space goes up, which is too late for anything timed.
    if (confirms && onControl && !element.matches(TIMED) && !event.repeat) return;
    event.preventDefault();
    if (event.repeat || this.aim.refuses(element, confirms ? "confirm" : "key", event.timeStamp)) return;
    if (alone) this.root.focus({ preventScroll: true });
    this.press(element, event.timeStamp);
  }

  stopClocks() {
    this.race?.end();
    this.toss?.end();
    this.timers.forEach(clearTimeout);
  }

  end() {
    this.listening.abort();
    this.stopClocks();
  }
}
