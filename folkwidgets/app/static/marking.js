// The teacher picks a class's handed-in files, and gets the CSV of `folkwidgets collect`.
// The server takes only small requests, so each file goes alone, and without its pictures.

const section = document.querySelector(".guide-marking");
const [input, button, status, problems] = ["input", "button", "[role=status]", "ul"].map((s) => section.querySelector(s));
const { mark, largest, limit, tooBig, lost, saveAs } = section.dataset;

async function marked(file) {
  if (file.size > Number(largest)) return { problem: tooBig };
  const text = await file.text();
  const at = text.lastIndexOf(mark);
  // With no work in it, a file's two ends are enough to say what is wrong.
  const body = new Blob([at >= 0 ? text.slice(at) : text.slice(0, 500) + text.slice(500).slice(-500)]);
  if (body.size > Number(limit)) return { problem: tooBig };
  const response = await fetch(`?${new URLSearchParams({ file: file.name })}`, { method: "POST", body });
  return response.json();
}

function leaveOut(file, why) {
  const line = problems.appendChild(document.createElement("li"));
  line.append(Object.assign(document.createElement("b"), { textContent: file.name }), ` ${why}`);
}

function save(works) {
  works.sort((a, b) => a.order.localeCompare(b.order));
  const href = URL.createObjectURL(new Blob([works[0].head, ...works.map((work) => work.rows)], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: saveAs }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

button.addEventListener("click", () => input.click());
input.addEventListener("change", async () => {
  const [files, works] = [[...input.files], []];
  input.value = ""; // so that the same files can be chosen again
  button.disabled = true;
  problems.replaceChildren();
  for (const file of files) {
    const work = await marked(file).catch(() => ({ problem: lost }));
    if (work.problem) leaveOut(file, work.problem);
    else works.push(work);
    status.textContent = `${status.dataset.read} ${works.length} / ${files.length}`;
  }
  if (works.length) save(works);
  button.disabled = false;
});
