// @ts-check
// The one record of guides seen, results, best runs and puzzles. Any tab may change it. See progress.py.

import { storeMakingRoom } from "./storage.js";

const PROGRESS_KEY = "folkwidgets progress";
const PROGRESS_FORMAT = 1;
const PROGRESS_WRITTEN = "folkwidgets:progress";

/** @param {any} value */
const isPlainObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Applies a JSON merge patch.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
function withPatch(old, patch) {
  if (!isPlainObject(patch)) return patch;
  const entries = new Map(isPlainObject(old) ? Object.entries(old) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, withPatch(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

function progressText() {
  try {
    return localStorage.getItem(PROGRESS_KEY);
  } catch {
    return null;
  }
}

function progressRecord() {
  try {
    return JSON.parse(progressText() ?? "");
  } catch {
    return null;
  }
}

/**
 * Tells Python the record, now and whenever someone else changes it.
 * @param {(message: object) => void} send
 * @param {AbortSignal} signal
 * @returns {(patch: object) => void} Writes Python's changes into the record as it is by then.
 */
export function serveProgress(send, signal) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const returning = ["reload", "back_forward"].includes(arrival?.type);
  const tell = () => send({ action: "remembered", text: progressText(), returning });
  let crossed = false;
  const changed = () => {
    crossed = true;
    tell();
  };
  tell();
  addEventListener("storage", ({ key }) => (key ?? PROGRESS_KEY) === PROGRESS_KEY && changed(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && changed(), { signal });
  // Another widget on this page, whose writes raise no storage event here.
  addEventListener(PROGRESS_WRITTEN, (event) => /** @type {CustomEvent} */ (event).detail !== tell && changed(), {
    signal,
  });

  return (patch) => {
    const record = progressRecord();
    if (record?.format > PROGRESS_FORMAT) return;
    const old = record?.format === PROGRESS_FORMAT ? record : { format: PROGRESS_FORMAT };
    try {
      storeMakingRoom(PROGRESS_KEY, JSON.stringify(withPatch(old, patch)));
    } catch {
      return; // Storage is forbidden or full. Python remembers until the page is left.
    }
    dispatchEvent(new CustomEvent(PROGRESS_WRITTEN, { detail: tell }));
    // What Python was last told may have crossed this patch on the way.
    if (crossed) tell();
    crossed = false;
  };
}
