// @ts-check
// What a widget needs to follow links and to make them. See page_address.py.

import { innerTarget } from "./roots.js";

const PUBLISHED_KEY = "folkwidgets published site";
// Longer than any that Python takes, so that it can still refuse one as too long.
const LONGEST_WISH = 50_000;

/**
 * What a link asks for after its #, or null. A wish that ends with "=" takes any text after it.
 * @param {string[]} wishes
 */
export function wishInLink(wishes) {
  const asked = location.hash.slice(1, LONGEST_WISH);
  return wishes.some((wish) => (wish.endsWith("=") ? asked.startsWith(wish) : asked === wish)) ? asked : null;
}

/**
 * Takes an answered wish off the address, so that a reload doesn't ask again, and shows the answer.
 * @param {string[]} wishes
 * @param {string | null} answered
 */
export function dropWish(wishes, answered) {
  if (answered === null || wishInLink(wishes) !== answered) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  requestAnimationFrame(() => document.querySelector("[data-link-answer]")?.scrollIntoView({ block: "center" }));
}

/**
 * Storage may be forbidden or full. The teacher is then asked for the address again next time.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function ifStorable(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {string} text */
export function keepPublished(text) {
  ifStorable((storage) => storage.setItem(PUBLISHED_KEY, text));
}

/**
 * Tells Python where the page is, and makes each `data-copy` button copy the field beside it.
 * @param {(message: object) => void} send
 * @param {AbortSignal} signal
 */
export function serveLinks(send, signal) {
  const locate = () =>
    send({
      action: "located",
      address: location.origin + location.pathname,
      site: document.getElementById("site-page") !== null,
      published: ifStorable((storage) => storage.getItem(PUBLISHED_KEY)),
    });
  locate();
  addEventListener("storage", ({ key }) => key === PUBLISHED_KEY && locate(), { signal });
  document.addEventListener(
    "click",
    (event) => {
      const target = innerTarget(event);
      const button = target instanceof Element ? target.closest("[data-copy]") : null;
      const field = button?.parentElement?.querySelector("input");
      if (!button || !field) return;
      field.select();
      // navigator.clipboard is missing on a classroom's plain http.
      button.toggleAttribute("data-copied", document.execCommand("copy"));
    },
    { signal },
  );
}
