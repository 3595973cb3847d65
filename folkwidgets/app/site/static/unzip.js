// @ts-check
// Reads the build's own zips. The browser does it while Pyodide is still starting, and faster than Python could.

/** @typedef {{name: string, data: Uint8Array}} Entry */

/**
 * @param {Uint8Array<ArrayBuffer>} zip
 * @returns {Promise<Entry[]>}
 */
export function unzip(zip) {
  return Promise.all(unzipWith(zip, inflated).map(async ({ name, data }) => ({ name, data: await data })));
}

/**
 * @template Inflated
 * @param {Uint8Array<ArrayBuffer>} zip With no comment, as the build writes them.
 * @param {(packed: Uint8Array<ArrayBuffer>) => Inflated} inflate
 */
export function unzipWith(zip, inflate) {
  const view = new DataView(zip.buffer);
  const two = (/** @type {number} */ at) => view.getUint16(at, true);
  const four = (/** @type {number} */ at) => view.getUint32(at, true);
  const end = zip.length - 22;
  const entries = [];
  for (let left = two(end + 10), at = four(end + 16); left > 0; left--) {
    const name = new TextDecoder().decode(zip.subarray(at + 46, at + 46 + two(at + 28)));
    const header = four(at + 42);
    const start = header + 30 + two(header + 26) + two(header + 28);
    const data = zip.subarray(start, start + four(at + 20));
    if (!name.endsWith("/")) entries.push({ name, data: two(at + 10) ? inflate(data) : data });
    at += 46 + two(at + 28) + two(at + 30) + two(at + 32);
  }
  return entries;
}

/** @param {Uint8Array<ArrayBuffer>} packed */
async function inflated(packed) {
  const { readable, writable } = new DecompressionStream("deflate-raw");
  const writer = writable.getWriter();
  writer.write(packed);
  writer.close();
  return new Uint8Array(await new Response(readable).arrayBuffer());
}
