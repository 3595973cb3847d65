// @ts-check
// Starts a page that has widgets, unless check.js has found that it cannot run.

import { bringToLife } from "./canvases.js";
import { Python, readPage } from "./python.js";

if (document.body.dataset.state !== "old") {
  const page = readPage();
  bringToLife(page, new Python(page, page.program.includes("folkwidgets.lessons") ? ["lessons"] : []));
}
