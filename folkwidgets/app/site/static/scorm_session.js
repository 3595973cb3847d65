// @ts-check
// One learner's visit, as a SCORM 1.2 platform sees it. It knows nothing of lessons or of the page.

/**
 * @typedef {object} Api
 * @property {(empty: "") => unknown} LMSInitialize
 * @property {(name: string) => unknown} LMSGetValue
 * @property {(name: string, value: string) => unknown} LMSSetValue
 * @property {(empty: "") => unknown} LMSCommit
 * @property {(empty: "") => unknown} LMSFinish
 */

/**
 * The platform's API is on a window around ours, or around the one that opened ours.
 * @param {Window} start
 * @returns {Api | null}
 */
export function findApi(start) {
  for (const first of [() => start, () => start.top?.opener]) {
    try {
      for (let each = first(); each; each = each.parent === each ? null : each.parent) if (each.API) return each.API;
    } catch {
      // A window from another origin cannot be read, so the search in that direction ends.
    }
  }
  return null;
}

/**
 * SCORM answers "true" or "false". A platform whose window has closed throws instead.
 * @param {() => unknown} call
 */
function succeeds(call) {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}

/** @param {number} milliseconds */
export function timespan(milliseconds) {
  const seconds = Math.min(Math.floor(milliseconds / 1000), 9999 * 3600);
  const fields = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return fields.map((field) => String(field).padStart(2, "0")).join(":");
}

export class Session {
  /**
   * Null if there is no platform, or it will not begin.
   * @param {Api | null} api
   */
  static begin(api) {
    return api && succeeds(() => api.LMSInitialize("")) ? new Session(api) : null;
  }

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    this.began = performance.now();
    /** @param {string} name */
    const get = (name) => String(api.LMSGetValue(name) ?? "");
    this.learner = get("cmi.core.student_id");
    this.suspended = get("cmi.suspend_data");
    this.location = get("cmi.core.lesson_location");
    this.records = !["review", "browse"].includes(get("cmi.core.lesson_mode"));
    /** @type {Record<string, string>} What the platform has not yet confirmed. */
    this.unsent = {};
    // Both at once, since a tab may close without warning. Without "suspend", a platform may drop the work; and it
    // takes a lesson that ends with no status for a completed one.
    this.set({ "cmi.core.exit": "suspend" });
    if (["", "not attempted"].includes(get("cmi.core.lesson_status")))
      this.set({ "cmi.core.lesson_status": "incomplete" });
  }

  /**
   * The platform's page has the values from now on, but only `commit` makes it store them.
   * @param {Record<string, string>} values
   */
  set(values) {
    if (!this.records) return true;
    Object.assign(this.unsent, values);
    const taken = Object.entries(values).map(([name, value]) => succeeds(() => this.api.LMSSetValue(name, value)));
    return taken.every(Boolean);
  }

  get waiting() {
    return Object.keys(this.unsent).length > 0;
  }

  /** Whether the platform now has everything. If not, the next commit tries it all again. */
  commit() {
    if (!this.waiting) return true;
    const taken = this.set({ ...this.unsent, "cmi.core.session_time": timespan(performance.now() - this.began) });
    const stored = succeeds(() => this.api.LMSCommit("")) && taken;
    if (stored) this.unsent = {};
    return stored;
  }

  finish() {
    this.set({ "cmi.core.session_time": timespan(performance.now() - this.began) });
    this.commit();
    succeeds(() => this.api.LMSFinish(""));
  }
}
