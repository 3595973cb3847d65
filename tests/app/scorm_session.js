// Runs scorm_session.js against scorm-again. test_scorm.py gives it the values of a real report.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Scorm12API } from "scorm-again/scorm12";
import { findApi, Session, timespan } from "../../folkwidgets/app/site/static/scorm_session.js";

const values = JSON.parse(readFileSync(0, "utf8"));

function platform(core = {}, more = {}) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromJSON({ cmi: { core: { student_id: "ada", ...core }, ...more } });
  // scorm-again takes 64,000 characters on purpose, so the standard's limit is added here.
  const set = api.LMSSetValue;
  api.LMSSetValue = (name, value) => (value.length > 4096 ? "false" : set.call(api, name, value));
  return api;
}
const stored = (api) => api.renderCMIToJSONObject().cmi;

// Every value of a report is accepted, and comes back at the next visit.
let api = platform();
let session = Session.begin(api);
assert.equal(session.learner, "ada");
assert.ok(session.set(values) && session.commit() && !session.waiting);
session.finish();
assert.ok(api.isTerminated());
assert.deepEqual(stored(api).core.score, { raw: "100", min: "0", max: "100" });
assert.equal(stored(api).core.exit, "suspend");
const { lesson_location } = stored(api).core;
session = Session.begin(platform({ lesson_location }, { suspend_data: stored(api).suspend_data }));
assert.equal(session.suspended, values["cmi.suspend_data"]);
assert.equal(session.location, values["cmi.core.lesson_location"]);

// A refused value is no success, and a later one takes its place.
assert.ok(!session.set({ "cmi.suspend_data": "x".repeat(4097) }) && !session.commit());
assert.ok(session.set({ "cmi.suspend_data": "x".repeat(4096) }) && session.commit());

// A look at the lesson neither completes it nor undoes a completion.
for (const [before, after] of [
  ["not attempted", "incomplete"],
  ["completed", "completed"],
]) {
  api = platform({ lesson_status: before });
  Session.begin(api).finish();
  assert.equal(stored(api).core.lesson_status, after);
}

// A commit that fails, or throws, is tried again.
for (const failing of [() => "false", () => assert.fail("closed")]) {
  api = platform();
  session = Session.begin(api);
  const working = api.LMSCommit;
  api.LMSCommit = failing;
  session.set(values);
  assert.ok(!session.commit() && session.waiting);
  api.LMSCommit = working;
  assert.ok(session.commit() && !session.waiting);
}

// A review changes nothing.
api = platform({ lesson_mode: "review", score: { raw: "50" } });
session = Session.begin(api);
session.set(values);
session.finish();
assert.equal(stored(api).core.score.raw, "50");

assert.equal(Session.begin(null), null);
assert.equal(Session.begin(api), null); // It has finished, and will not begin again.

const within = (parent, more) => ({ parent, top: parent.top, ...more });
function topWindow(more) {
  const made = { ...more };
  return Object.assign(made, { parent: made, top: made });
}
assert.equal(findApi(within(within(topWindow({ API: api })))), api);
assert.equal(findApi(within(topWindow({ opener: within(topWindow({ API: api })) }))), api);
assert.equal(findApi(within(topWindow())), null);
assert.equal(findApi(within(Object.defineProperty(topWindow(), "API", { get: () => assert.fail("origin") }))), null);

assert.equal(timespan(3_723_900), "01:02:03");
