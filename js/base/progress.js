// Counts a call's work in bytes, for its onProgress option.

export class Progress {
  done = 0;
  total = 0;
  /** Set once a stream has been copied to memory. That was the slow part, so it alone counts. */
  isSettled = false;
  #expected = 0;
  #report;

  /** @param {(done: number, total: number) => void} [report] */
  constructor(report) {
    this.#report = report;
  }

  /** @param {number} bytes of work that is about to start */
  expect(bytes) {
    this.#expected += bytes;
    this.foresee(this.#expected);
  }

  /** @param {number} bytes of work in all, some of which expect() will announce later */
  foresee(bytes) {
    if (!this.isSettled) this.total = Math.max(this.total, bytes);
  }

  /** @param {number} bytes */
  advance(bytes) {
    this.done = Math.min(this.total, this.done + bytes);
    this.#report?.(this.done, this.total);
  }

  /** Reports completion, unless the last report did. */
  complete() {
    if (this.done < this.total || !this.total) this.advance(Infinity);
  }
}
