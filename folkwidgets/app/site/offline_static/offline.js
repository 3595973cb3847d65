// @ts-check
// Starts the service worker once the page can be played, and says on the home page what works offline.

/** @type {{root: string, version: string, words: Record<string, string> | null}} */
const { root, version, words } = JSON.parse(
  document.querySelector('meta[name="folkwidgets-offline"]')?.getAttribute("content") ?? "",
);
const ROOT = new URL(root, location.href).href;
// Time for a first move, before any other download.
const QUIET_MS = 2000;

const panel = document.createElement("footer");
const sentence = document.createElement("p");
const button = document.createElement("button");

/** @param {string} state @param {{label: string, press: () => void}} [offer] */
function show(state, offer) {
  document.documentElement.dataset.offline = state;
  sentence.textContent = words?.[state] ?? "";
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.press ?? null;
}

/** Whether Python is starting: for this page, or ahead of time from the home page. */
const isStarting = () => document.body.dataset.state === "loading" || "starting" in document.documentElement.dataset;

/** @param {boolean} starting @returns {Promise<void>} */
function until(starting) {
  return new Promise((resolve) => {
    const watch = new MutationObserver(look);
    function look() {
      // Each time, because the home page puts the next page's body in place of its own.
      watch.observe(document.body, { attributeFilter: ["data-state"] });
      if (isStarting() !== starting) return;
      watch.disconnect();
      resolve();
    }
    watch.observe(document.documentElement, { attributeFilter: ["data-starting"], childList: true });
    look();
  });
}

/** The worker downloads nothing while a page holds this lock. */
async function holdDownloadsWhileStarting() {
  for (;;) {
    await until(true);
    await navigator.locks.request(`folkwidgets ${ROOT} starting`, { mode: "shared" }, () => until(false));
  }
}

/** The worker in charge, after any download of a version has ended. @returns {Promise<ServiceWorker>} */
async function activeWorker() {
  const registration =
    (await navigator.serviceWorker.getRegistration(ROOT).then((found) => (found?.scope === ROOT ? found : null))) ??
    (await navigator.serviceWorker.register(`${ROOT}sw.js`));
  // Offline there is no update to be had, and the kept version serves.
  if (registration.active) await registration.update().catch(() => {});
  const coming = registration.installing ?? registration.waiting;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  if (!registration.active) throw new Error("The site could not be kept.");
  return registration.active;
}

/** @param {boolean} everything the lazy files too */
async function keep(everything) {
  show(everything ? "keepingAll" : "keeping");
  try {
    const worker = await activeWorker();
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ version, everything }, [port2]);
    /** @type {{failed: boolean, left: number}} */
    const { failed, left } = await new Promise((resolve) => {
      port1.onmessage = (event) => resolve(event.data);
    });
    if (failed) throw new Error("A file could not be kept.");
    if (left === 0) return show("keptAll");
    const label = words?.keepAll.replace("{size}", String(Math.ceil(left / 1e6))) ?? "";
    show("kept", { label, press: keepEverything });
  } catch {
    show("failed", { label: words?.again ?? "", press: () => keep(everything) });
  }
}

function keepEverything() {
  // Otherwise a browser that is short of space may clear the site, with the visitor's work.
  navigator.storage?.persist?.();
  keep(true);
}

async function start() {
  if (words) {
    const title = document.createElement("h2");
    title.textContent = words.title;
    panel.className = "site-offline";
    button.className = "page-button";
    sentence.role = "status";
    const erased = document.createElement("small");
    erased.textContent = words.erased;
    panel.append(title, sentence, button, erased);
    document.body.append(panel);
  }
  // Plain HTTP has no service workers, and nor have some private windows.
  if (!navigator.serviceWorker || !navigator.locks) return show("unable");
  show("keeping");
  holdDownloadsWhileStarting();
  await until(false);
  if (!navigator.serviceWorker.controller) await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  addEventListener("online", () => document.documentElement.dataset.offline === "failed" && button.click());
  await keep(false);
}

start().catch(() => show("unable"));
