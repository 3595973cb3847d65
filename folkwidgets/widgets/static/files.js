// Files that pass between the kernel and the visitor's device.

export function download({ name, type }, buffer) {
  const href = URL.createObjectURL(new Blob([buffer], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A file over the input's `data-limit` is never read: the kernel gets only its size, and says why not.
export async function upload(input, send) {
  const [file] = input.files;
  if (!file) return;
  const small = file.size <= Number(input.dataset.limit);
  const data = small ? await file.arrayBuffer().catch(() => null) : null;
  input.value = ""; // so that the same file can be chosen again
  send(input, { file: file.name, size: file.size }, data?.byteLength ? [data] : []);
}
