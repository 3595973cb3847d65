// @ts-check
// The worker that does a page's long work: the strongest player's moves, the coach's advice and the review.

import { Python } from "./python.js";

/** @import { Page } from "./python.js" */
/** @import { Status } from "./status.js" */

const RESTART_MS = 3000;

/** It starts with the first job. If it fails, the game waits, and a new one can be given the same job. */
export class SecondWorker {
  /**
   * @param {Page} page
   * @param {Python} first
   * @param {Status} status
   */
  constructor(page, first, status) {
    this.page = page;
    this.first = first;
    this.status = status;
    /** @type {Python | null} */
    this.python = null;
    /** @type {{message: object, wanted: boolean, began?: number, leftMs: number} | null} */
    this.job = null;
    first.on({
      job: (message) => {
        this.job = { message, wanted: true, leftMs: 0 };
        this.handOver();
      },
      unwanted: () => {
        if (this.job) this.job.wanted = false;
        this.dropIfBetter();
      },
    });
  }

  handOver() {
    if (!this.python || this.python.stopped) this.python = this.start();
    this.python.send("job", this.job?.message);
  }

  start() {
    const { first, status } = this;
    const python = new Python(this.page);
    const fetching = (/** @type {{share: number}} */ progress) => first.stopped || status.fetching(progress);
    const retry = () => {
      status.hide();
      this.handOver();
    };
    python.on({
      starting: fetching,
      fetching,
      progressed: (message) => {
        first.send("progressed", message);
        if (!this.job || !message.share) return;
        this.job.began ??= performance.now();
        this.job.leftMs = (performance.now() - this.job.began) * (1 / message.share - 1);
        this.dropIfBetter();
      },
      finished: (message) => {
        this.job = null;
        first.send("finished", message);
      },
      stopped: ({ why, gone }) => {
        if (!first.stopped) status.offer(why, gone ? () => location.reload() : retry);
        this.dropIfBetter();
      },
    });
    return python;
  }

  // Running Python can be stopped only with its worker, so a job that nobody wants is left to end if that is soon.
  dropIfBetter() {
    const { job, python } = this;
    if (!job || job.wanted || !python || this.first.stopped || !(python.stopped || job.leftMs > RESTART_MS)) return;
    python.end();
    this.job = null;
    this.status.hide();
    this.first.send("dropped");
  }
}
