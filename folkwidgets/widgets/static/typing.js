// @ts-check
// The fields of a view's forms that have `data-typed`. Each key goes into the outbox at once, so nothing waits for Enter.
// The attribute's value says what the form is about, where one command serves several things, such as a class's groups.

import { Counts } from "./counts.js";

// Long enough that the 1 of a 12 is seldom reported.
const TYPING_PAUSE_MS = 600;
const TYPED_FIELDS = "form[data-typed] :is(input, textarea):not([type=file])";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * Which box a message came from.
 * @param {Field} field
 */
function originOf(field) {
  const { dataset } = /** @type {HTMLFormElement} */ (field.form);
  return { action: dataset.do, about: dataset.typed, field: field.name };
}

export class Typing {
  /**
   * @param {HTMLElement} host
   * @param {import("./outbox.js").Outbox} outbox
   * @param {AbortSignal} signal
   */
  constructor(host, outbox, signal) {
    this.host = host;
    this.outbox = outbox;
    this.pause = 0;
    this.counts = new Counts(host, (box) => outbox.typedInto()(originOf(box)) !== undefined, signal);
    /** @type {Field | null} The field that is under someone's fingers. */
    this.inUse = null;
    /** @type {(type: string, handle: (field: Field) => void) => void} */
    const on = (type, handle) =>
      host.addEventListener(
        type,
        ({ target }) => {
          if (target instanceof Element && target.matches(TYPED_FIELDS)) handle(/** @type {Field} */ (target));
        },
        { signal },
      );
    on("focusin", (field) => {
      this.inUse = field;
    });
    on("input", (field) => this.note(field));
    on("change", () => outbox.flush());
    on("focusout", () => this.finish());
  }

  /**
   * A field with `data-complete` is reported in a pause only if it matches that pattern.
   * @param {Field} field
   */
  note(field) {
    this.inUse = field;
    const form = Object.fromEntries(new FormData(field.form ?? undefined));
    this.outbox.hold({ ...originOf(field), form });
    clearTimeout(this.pause);
    if (new RegExp(field.dataset.complete ?? "").test(field.value)) {
      this.pause = window.setTimeout(() => this.outbox.flush(), TYPING_PAUSE_MS);
    }
  }

  // The field is left, or a button is pressed, which on an iPad leaves the focus where it was.
  finish() {
    clearTimeout(this.pause);
    this.inUse = null;
    this.outbox.flush();
    this.show();
  }

  // A field shows what is still on its way to the kernel, or else what the kernel has.
  show() {
    const fields = /** @type {NodeListOf<Field>} */ (this.host.querySelectorAll(TYPED_FIELDS));
    const typedInto = fields.length ? this.outbox.typedInto() : null;
    for (const field of fields) {
      if (field === this.inUse && !field.readOnly) continue;
      const waiting = field.readOnly ? undefined : typedInto?.(originOf(field));
      const text = waiting ?? field.getAttribute("value") ?? "";
      if (field.value !== text) field.value = text;
    }
    this.counts.show();
  }
}
