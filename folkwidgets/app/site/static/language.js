// @ts-check
// Remembers the language switch, and leads from index.html to that language or else to the browser's.

const KEY = "folkwidgets-language";

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A browser may forbid storage, and the switch still works.
  }
}

// A partial language has no copy of a lesson: it leads to its fallback's, which then says so and leads back.
const READING = "folkwidgets-reading";
/** @param {string} code */
function keepReading(code) {
  withStorage(() => sessionStorage.setItem(READING, code));
}
const notices = [...document.querySelectorAll("[data-home]")].filter((each) => each instanceof HTMLElement);
const notice = notices.find((each) => each.lang === withStorage(() => sessionStorage.getItem(READING)));
if (notice) {
  notice.hidden = false;
  document.querySelector(".page-brand")?.setAttribute("href", notice.dataset.home ?? "");
} else {
  keepReading(document.documentElement.lang);
}

// On the document, since home.js may replace the page's body.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest(".page-languages a");
  if (!(link instanceof HTMLAnchorElement)) return;
  withStorage((storage) => storage.setItem(KEY, link.hreflang));
  // A homework link's throws are in the address until Python has started and taken them.
  link.hash = location.hash;
});

const homes = [...document.querySelectorAll(".page-entrance a")].filter((each) => each instanceof HTMLAnchorElement);
if (homes.length) {
  const wishes = [withStorage((storage) => storage.getItem(KEY)) ?? "", ...navigator.languages];
  const tags = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  const wanted = tags.map((tag) => homes.find((home) => home.hreflang === tag)).find(Boolean);
  location.replace((wanted ?? homes[0]).href + location.hash);
}
