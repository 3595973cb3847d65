// @ts-check
// A worker's downloads: they report their progress, and fail when they stall or come cut short.

export const STALL_MS = 20000;
const REPORT_MS = 100;

/** @returns {Promise<never>} */
const never = () => new Promise(() => {});

export class DownloadFailed extends Error {
  /** Whether the host no longer has the file, as after an update. Only a reload helps then. */
  gone = false;
}

export class Downloads {
  /**
   * @param {string} root
   * @param {Record<string, number>} sizes
   * @param {(share: number) => void} report
   */
  constructor(root, sizes, report) {
    this.root = root;
    this.sizes = sizes;
    this.report = report;
    this.expected = this.come = this.reported = 0;
    /** @type {(error: Error) => void} */
    this.fail = () => {};
    /** @type {Promise<never>} */
    this.failure = new Promise((_resolve, reject) => {
      this.fail = reject;
    });
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.watchdog = undefined;
  }

  /**
   * Starts a download. Any failure goes to `failure`, since Pyodide only logs one and then waits for ever.
   * @param {string} address
   */
  start(address) {
    const size = this.sizes[address];
    this.expected += size;
    this.count(0);
    const response = fetch(new URL(address, this.root));
    let gone = false;
    const read = async () => {
      const answer = await response;
      gone = answer.status === 404;
      const reader = answer.ok && answer.clone().body?.getReader();
      if (!reader) throw new Error(`status ${answer.status}`);
      let length = 0;
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        length += part.value.length;
        this.count(part.value.length);
      }
      // As when a school's portal answers with its own page.
      if (length !== size) throw new Error(`${length} bytes instead of ${size}`);
    };
    const whole = read();
    whole.catch((error) => this.fail(Object.assign(new DownloadFailed(`${address}: ${error}`), { gone })));
    return { response: response.catch(never), whole: whole.catch(never) };
  }

  /** @param {string} address */
  async bytes(address) {
    const { response, whole } = this.start(address);
    await whole;
    return new Uint8Array(await (await response).arrayBuffer());
  }

  /** @param {number} bytes */
  count(bytes) {
    this.come += bytes;
    clearTimeout(this.watchdog);
    const ended = this.come >= this.expected;
    if (!ended) this.watchdog = setTimeout(() => this.fail(new DownloadFailed("Nothing is coming")), STALL_MS);
    if (!ended && performance.now() - this.reported < REPORT_MS) return;
    this.reported = performance.now();
    this.report(Math.min(1, this.come / this.expected));
  }
}
