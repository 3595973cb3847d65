// The teacher picks a class's handed-in files, and gets the CSV of `folkwidgets collect`.
// Each file or zip goes in a request of its own.

const section = document.querySelector(".guide-marking");
const [input, button, status, problems] = ["input", "button", "[role=status]", "ul"].map((s) => section.querySelector(s));
const { largest, tooBig, lost, saveAs, reading, leftOut } = section.dataset;

const refused = (file, why) => ({ works: [], leftOut: [{ file: file.name, why }] });

async function marked(file, alone) {
  if (file.size > Number(largest)) return refused(file, tooBig);
  const response = await fetch(`?${new URLSearchParams({ file: file.name, alone })}`, { method: "POST", body: file });
  return response.json();
}

function leaveOut(file, why) {
  const line = problems.appendChild(document.createElement("li"));
  line.append(Object.assign(document.createElement("b"), { textContent: file }), ` ${why}`);
}

function save(works) {
  works.sort((a, b) => a.order.localeCompare(b.order));
  const href = URL.createObjectURL(new Blob([works[0].head, ...works.map((work) => work.rows)], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: saveAs }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

button.addEventListener("click", () => input.click());
input.addEventListener("change", async () => {
  const [files, works, warnings] = [[...input.files], [], []];
  input.value = ""; // so that the same files can be chosen again
  button.disabled = true;
  problems.replaceChildren();
  for (const [done, file] of files.entries()) {
    status.textContent = `${reading} ${done + 1} / ${files.length}`;
    const found = await marked(file, files.length === 1).catch(() => refused(file, lost));
    for (const problem of found.leftOut) leaveOut(problem.file, problem.why);
    works.push(...found.works);
    warnings.push(...(found.warnings ?? []));
  }
  const missing = problems.children.length;
  status.textContent = `${status.dataset.read} ${works.length}${missing ? `\n${leftOut} ${missing}` : ""}`;
  for (const { file, why } of warnings) leaveOut(file, why); // Listed below those left out, and not counted with them.
  if (works.length) save(works);
  button.disabled = false;
});
