// @ts-check
// Remembers the language switch, and leads from index.html to that language or else to the browser's.

const KEY = "folkwidgets-language";

/** @param {(storage: Storage) => string | null | undefined} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A browser may forbid storage, and the switch still works.
  }
}

/** @param {string} selector */
const links = (selector) => [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLAnchorElement);

for (const link of links(".page-languages a")) {
  link.addEventListener("click", () => withStorage((storage) => void storage.setItem(KEY, link.hreflang)));
}

const homes = links(".page-entrance a");
if (homes.length) {
  const wishes = [withStorage((storage) => storage.getItem(KEY)) ?? "", ...navigator.languages];
  const tags = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  const wanted = tags.map((tag) => homes.find((home) => home.hreflang === tag)).find(Boolean);
  location.replace((wanted ?? homes[0]).href + location.hash);
}
