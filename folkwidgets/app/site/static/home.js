// @ts-check
// Starts Python while the home page is being read. A worker ends with its document, so the next page is put in this one.

import { bringToLife } from "./canvases.js";
import { Python, readPage } from "./python.js";

// After this, the browser is left to follow the link, and to show that it is waiting.
const PATIENCE_MS = 2500;

const home = readPage();
const folder = new URL(".", location.href).href;

/**
 * @param {Document} next
 * @returns {Promise<unknown>} Once its styles are here, not yet applied.
 */
function loadStyles(next) {
  const have = new Set([...document.styleSheets].map((sheet) => sheet.href));
  const loads = [...next.querySelectorAll("link[rel=stylesheet]")].map((link) => {
    const href = new URL(link.getAttribute("href") ?? "", folder).href;
    if (have.has(href)) return null;
    const early = Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" });
    document.head.append(early);
    return new Promise((resolve, reject) => Object.assign(early, { onload: resolve, onerror: reject }));
  });
  return Promise.all(loads);
}

/** @param {string} address */
async function prepared(address) {
  const answer = await fetch(address);
  const next = new DOMParser().parseFromString(await answer.text(), "text/html");
  const page = readPage(next);
  const script = next.querySelector("script[src$='/site.js']");
  const sameScripts =
    new URL(script?.getAttribute("src") ?? "", folder).href === new URL("site.js", import.meta.url).href;
  // After an update, this worker's Python is not that page's.
  if (!sameScripts || JSON.stringify(page.runtime) !== JSON.stringify(home.runtime)) return null;
  script?.remove();
  await loadStyles(next);
  return next;
}

/** @param {Document} next */
function show(next) {
  const hrefOf = (/** @type {Element} */ link) => new URL(link.getAttribute("href") ?? "", folder).href;
  const wanted = new Set([...next.querySelectorAll("link[rel=stylesheet]")].map(hrefOf));
  for (const link of document.querySelectorAll("link[rel=stylesheet]")) {
    if (wanted.has(hrefOf(link))) link.removeAttribute("media");
    else link.remove();
  }
  for (const each of next.querySelectorAll("link[rel=stylesheet], noscript")) each.remove();
  document.head.append(...next.head.querySelectorAll("style, script"));
  document.title = next.title;
  // Scripts that DOMParser made never run, but copies do. Those that the home page has run too are left.
  const ran = new Set([...document.body.querySelectorAll("script")].map((script) => script.src || script.text));
  document.body.replaceWith(next.body);
  for (const parsed of document.body.querySelectorAll("script")) {
    if (ran.has(parsed.src || parsed.text)) continue;
    const copy = Object.assign(document.createElement("script"), { text: parsed.text, async: false });
    for (const { name, value } of parsed.attributes) copy.setAttribute(name, value);
    parsed.replaceWith(copy);
  }
  scrollTo(0, 0);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function startEarly() {
  const python = new Python(home, ["lessons"]);
  python.send("warm", { language: home.language });
  // offline.js downloads nothing while this is set.
  const { dataset } = document.documentElement;
  const begun = () => delete dataset.starting;
  dataset.starting = "";
  python.on({ starting: ({ started }) => started && begun(), stopped: begun });
  let [left, latest] = [false, 0];

  /** @param {string} address */
  async function follow(address) {
    const turn = ++latest;
    const tired = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const next = await Promise.race([prepared(address).catch(() => null), tired]);
    if (turn !== latest) return;
    if (!(next instanceof Document) || python.stopped || !python.alive) return location.assign(address);
    left = true;
    history.pushState(null, "", address);
    show(next);
    begun();
    bringToLife(readPage(), python);
  }

  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.button;
    if (left || !link || modified || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
    if (new URL(".", link.href || folder).href !== folder || !link.pathname.endsWith(".html")) return;
    if (link.pathname === location.pathname) return;
    event.preventDefault();
    follow(link.href);
  });
}

const connection = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection;
if (!document.body.hasAttribute("data-old") && !connection?.saveData) startEarly();
