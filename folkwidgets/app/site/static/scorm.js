// @ts-check
// Starts a lesson inside a learning platform, passes on what scorm_desk.py reports, and tells the pupil how that went.

import { findApi, Session } from "./scorm_session.js";

// A commit may block the page while the platform's server answers, so a burst of changes shares one.
const COMMIT_MS = 2000;
const RETRY_MS = 15_000;

const source = /** @type {HTMLElement} */ (document.getElementById("site-page"));
const page = JSON.parse(source.textContent ?? "");
/** @type {Record<"alone" | "looking" | "sending" | "sent" | "failed", string>} */
const words = page.scorm;
const session = Session.begin(findApi(window));

/** Whose work this is. Someone whom no platform names has it only as long as the tab is open. */
function owner() {
  if (session?.learner) return `learner ${encodeURIComponent(session.learner)}`;
  const fresh = `tab ${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  try {
    const key = "folkwidgets scorm tab";
    sessionStorage[key] ??= fresh;
    return sessionStorage[key];
  } catch {
    return fresh;
  }
}

/** Keeps this learner's work on this package apart in the browser, and gives Python what the platform kept. */
function preparePage() {
  const ending = ` (${owner()} at ${location.pathname})`;
  for (const { state } of page.canvases)
    for (const field of ["name", "follows"]) if (state._memory[field]) state._memory[field] += ending;
  // A JSON object of strings is also a Python dict.
  const resumed = JSON.stringify({ suspended: session?.suspended ?? "", location: session?.location ?? "" });
  page.program = `RESUMED = ${resumed}\n${page.program}`;
  // As check.js does: the empty sheet in the HTML is not what this learner is about to see.
  if (session?.suspended) document.body.dataset.kept = "";
  source.textContent = JSON.stringify(page);
}

const bar = document.createElement("aside");
const [mark, delivery, trouble] = ["b", "span", "p"].map((tag) => bar.appendChild(document.createElement(tag)));
bar.className = "scorm-bar";
trouble.setAttribute("role", "alert");
document.body.append(bar);

let warning = "";
let timer = 0;

/** @param {keyof typeof words | ""} state */
function show(state) {
  const bad = state === "alone" || state === "looking" || state === "failed";
  bar.dataset.state = state;
  delivery.textContent = state && !bad ? words[state] : "";
  // The warning is about what the platform keeps, so it is untrue while that keeps nothing.
  const text = bad ? words[state] : warning;
  if (trouble.textContent !== text) trouble.textContent = text;
}

function commit() {
  clearTimeout(timer);
  timer = 0;
  if (!session?.waiting) return;
  if (session.commit()) return show(bar.dataset.state ? "sent" : "");
  show("failed");
  timer = setTimeout(commit, RETRY_MS);
}

document.addEventListener("folkwidgets:report", (event) => {
  /** @type {{values: Record<string, string>, mark: string, warning: string}} */
  const report = /** @type {CustomEvent} */ (event).detail;
  mark.textContent = report.mark;
  warning = report.warning;
  if (!session?.records) return;
  session.set(report.values);
  if (bar.dataset.state !== "failed") show(Object.keys(report.values).length ? "sending" : "");
  timer ||= setTimeout(commit, COMMIT_MS);
});
document.addEventListener("visibilitychange", commit);
addEventListener("online", commit);
addEventListener("pagehide", (event) => (event.persisted ? commit() : session?.finish()));

show(!session ? "alone" : session.records ? "" : "looking");
preparePage();
await import("./site.js");
