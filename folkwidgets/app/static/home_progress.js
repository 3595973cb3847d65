// @ts-check
// Fills in the home page from what the browser remembers, with no Python. widgets/progress.py has the record's format.

const DOUBLED_TAP_MS = 600;
const RECORD = "folkwidgets progress";

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @returns {any} Nothing of a record that is damaged, or that a later release wrote. */
function readRecord() {
  try {
    const record = JSON.parse(stored(RECORD) ?? "");
    return record.format === 1 ? record : {};
  } catch {
    return {};
  }
}

/** @param {any} value */
const count = (value) => (Number.isSafeInteger(value) && value > 0 ? value : 0);
/** @param {any} value */
const entriesOf = (value) => (typeof value === "object" && !Array.isArray(value) ? Object.entries(value ?? {}) : []);
/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
/** @param {HTMLElement[]} elements */
const noneShown = (elements) => elements.every((each) => each.hidden);

const [resume] = all(document, ".page-resume");
const [section] = all(document, ".page-progress");
const levels = new Map(all(section, "[data-level]").map((row) => [row.dataset.level, all(row, "th")[0].textContent]));

/** @type {(holder: HTMLElement, figure: number) => void} */
function showFigure(holder, figure) {
  holder.hidden = !figure;
  all(holder, "b")[0].textContent = String(figure);
}

/** @type {(link: HTMLElement, record: any) => void} */
function showPlaying(link, record) {
  const playing = record.playing?.[link.dataset.game ?? ""];
  link.hidden = !playing || stored(`folkwidgets ${link.dataset.game}`) === null;
  const names = Array.isArray(playing?.names) ? playing.names : [];
  const who =
    levels.get(playing?.level) ?? names.filter((/** @type {any} */ name) => typeof name === "string").join(", ");
  all(link, "[data-who]")[0].textContent = who && ` · ${who}`;
}

/** @type {(best: HTMLElement, game: string, record: any) => void} */
function showBestRuns(best, game, record) {
  const paces = new Map(Object.entries(JSON.parse(best.dataset.paces ?? "")));
  const lines = entriesOf(record.best_runs).flatMap(([key, tosses]) => {
    const [name, stages, pace] = key.split(" ");
    if (name !== game || !count(tosses) || !count(Number(stages)) || !paces.has(pace)) return [];
    const textContent = (best.dataset.best ?? "")
      .replace("{tosses}", tosses)
      .replace("{stages}", stages)
      .replace("{pace}", paces.get(pace));
    return [Object.assign(document.createElement("li"), { textContent })];
  });
  all(best, "ul")[0].replaceChildren(...lines);
  best.hidden = !lines.length;
}

/** @type {(card: HTMLElement, record: any) => void} */
function showResults(card, record) {
  const game = card.dataset.game ?? "";
  const rows = all(card, "[data-level]");
  for (const row of rows) {
    const result = record.results?.[game]?.[row.dataset.level ?? ""];
    const played = count(result?.played);
    const [wonCell, playedCell] = all(row, "td");
    wonCell.textContent = String(Math.min(count(result?.won), played));
    playedCell.textContent = String(played);
    row.hidden = !played;
  }
  const [table, best] = all(card, "table, [data-best]");
  table.hidden = noneShown(rows);
  showBestRuns(best, game, record);
  card.hidden = noneShown([table, best]);
}

function show() {
  const record = readRecord();
  const links = all(resume, "a");
  for (const link of links) showPlaying(link, record);
  for (const card of all(section, "[data-game]")) showResults(card, record);
  const solved = entriesOf(record.puzzles).filter(([, each]) => each === true || each?.solved === true);
  showFigure(all(section, "[data-puzzles]")[0], solved.length);
  resume.hidden = noneShown(links);
  section.hidden = resume.hidden && noneShown(all(section, ".page-records > *"));
}

function clear() {
  for (const link of all(resume, "a")) localStorage.removeItem(`folkwidgets ${link.dataset.game}`);
  localStorage.removeItem(RECORD);
  show();
}

const agree = all(section, "[data-clear]")[0];
all(section, ".page-clear button")[0].addEventListener("click", () => {
  // It may open under the finger, which a doubled tap brings down again.
  agree.toggleAttribute("disabled", true);
  setTimeout(() => agree.toggleAttribute("disabled", false), DOUBLED_TAP_MS);
  section.querySelector("dialog")?.showModal();
});
agree.addEventListener("click", () => {
  section.querySelector("dialog")?.close();
  clear();
});
addEventListener("storage", show);
addEventListener("pageshow", show);
show();
