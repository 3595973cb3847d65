// @ts-check
// When a view is heard and felt, and the one switch for that. A view with no `data-mute` button is silent.

import { SOUNDS } from "./sounds.js";

const SOUND_KEY = "folkwidgets sound";
const SOUND_FORMAT = 1;
const SOUND_SWITCHED = "folkwidgets:sound";
const STATION_SECONDS = 0.13;

/** Each widget has its own copy of this module, and they share these. */
const speakers = /** @type {{folkwidgetsAudio?: AudioContext, folkwidgetsSound?: boolean}} */ (
  /** @type {unknown} */ (window)
);

const inRoom = () => Boolean(document.querySelector(".page-strip"));
// A class's tablets must start silent, whatever was chosen at home or by the last class.
const soundStore = () => (inRoom() ? sessionStorage : localStorage);

function soundIsOn() {
  try {
    const kept = JSON.parse(soundStore().getItem(SOUND_KEY) ?? "null");
    if (kept?.format === SOUND_FORMAT) return kept.on === true;
  } catch {
    // The storage is blocked or damaged.
  }
  return speakers.folkwidgetsSound ?? (document.body.matches(".page") && !inRoom());
}

/** @param {boolean} on */
function switchSound(on) {
  speakers.folkwidgetsSound = on;
  try {
    soundStore().setItem(SOUND_KEY, JSON.stringify({ format: SOUND_FORMAT, on }));
  } catch {
    // The choice then lasts as long as the page.
  }
  document.dispatchEvent(new CustomEvent(SOUND_SWITCHED));
}

export class Speaker {
  /**
   * @param {HTMLElement} host
   * @param {AbortSignal} signal
   */
  constructor(host, signal) {
    this.host = host;
    // Safari starts audio only during a tap or a key.
    for (const type of ["pointerup", "click", "keydown"]) host.addEventListener(type, () => this.wake(), { signal });
    document.addEventListener(SOUND_SWITCHED, () => this.show(), { signal });
    addEventListener("storage", () => this.show(), { signal });
  }

  get on() {
    return Boolean(this.host.querySelector("[data-mute]")) && soundIsOn() && !document.hidden;
  }

  wake() {
    if (!this.on || typeof AudioContext === "undefined") return;
    speakers.folkwidgetsAudio ??= new AudioContext();
    // It is refused where there is no sound device.
    if (speakers.folkwidgetsAudio.state !== "running") speakers.folkwidgetsAudio.resume().catch(() => {});
  }

  show() {
    const button = this.host.querySelector("[data-mute]");
    button?.setAttribute("aria-pressed", String(soundIsOn()));
  }

  toggle() {
    switchSound(!soundIsOn());
    this.wake();
    this.play("step");
  }

  /**
   * @param {string} name
   * @param {number} inSeconds
   */
  play(name, inSeconds = 0) {
    const audio = speakers.folkwidgetsAudio;
    // While it is suspended, sounds would pile up and then play at once.
    if (audio?.state === "running" && this.on) SOUNDS[name](audio, audio.currentTime + inSeconds);
  }

  /** @param {"slap" | "catch"} name */
  strike(name) {
    this.play(name);
    if (this.on && "vibrate" in navigator) navigator.vibrate(name === "slap" ? 35 : 20);
  }

  /**
   * @param {(attribute: string) => HTMLElement[]} having The elements on which an attribute has just changed.
   * @param {number} landsIn In milliseconds.
   */
  painted(having, landsIn) {
    const thrown = having("data-fall").find((each) => each.dataset.fall);
    const kind = ["stick", "die", "bone", "coin"].find((name) => thrown?.matches(`.fw-${name}`));
    if (kind) this.play(kind);
    const moved = having("data-path").filter((each) => each.dataset.path);
    const captured = moved.find((each) => each.dataset.wait);
    if (captured) this.play("capture", STATION_SECONDS * Number(captured.dataset.wait));
    else if (moved.length) this.play("step", STATION_SECONDS * (`${moved[0].dataset.path}`.split(" ").length - 1));
    if (having("data-mark").some((each) => each.dataset.mark)) this.play("beat");
    if (having("class").some((each) => each.matches(".fw-result"))) this.play("win", landsIn / 1000 + 0.3);
  }
}
