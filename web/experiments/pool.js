// Runs a batch of trials in Web Workers, one for each core, and shows how far it has got.

import { byId, fill, h, setText, whole } from "../core/dom.js";
import { wasmBytes } from "../core/engine.js";
import { throttled } from "../core/timing.js";

/** @typedef {Pick<import("../generated/wasm.js").Task, "job_count" | "job" | "accept" | "progress">} Batch */

/** With a second job waiting, a worker never idles while the page draws a frame. */
const JOBS_IN_HAND = 2;

/** @type {string | undefined} */
let workerUrl;

export class Pool {
  /** @type {Worker[]} */
  #workers = [];
  /** @type {((outcome: string) => void) | undefined} */
  #finish;
  #bar = h("progress", { "aria-label": "Trials done" });
  #count = h("span", { class: "figure" });
  #outcome = h("span", { role: "status" });
  #host;

  /** @param {HTMLElement} host Where progress is shown. */
  constructor(host) {
    this.#host = host;
  }

  get isBusy() {
    return this.#finish !== undefined;
  }

  /**
   * Calls `onResults` now and then, and once more when all is done, cancelled or has failed.
   * @param {Batch} batch
   * @param {() => void} onResults
   */
  run(batch, onResults) {
    this.abandon();
    fill(this.#host, [this.#bar, this.#count, this.#outcome]);
    setText(this.#outcome, "");
    const showProgress = () => {
      const [done, all] = batch.progress();
      Object.assign(this.#bar, { max: Math.max(all, 1), value: done });
      setText(this.#count, `${whole(done)} of ${whole(all)} trials`);
    };
    const finish = (/** @type {string} */ outcome) => {
      this.abandon();
      showProgress();
      setText(this.#outcome, outcome);
      onResults();
    };
    this.#finish = finish;
    const showSoon = throttled(400, () => {
      if (this.#finish !== finish) return;
      showProgress();
      onResults();
    });

    const jobs = batch.job_count();
    let [sent, received] = [0, 0];
    const feed = (/** @type {Worker} */ worker) => {
      if (sent < jobs) worker.postMessage({ number: sent, job: batch.job(sent++) });
    };
    const fail = (/** @type {unknown} */ cause) => {
      if (this.#finish === finish)
        finish(`A worker failed (${cause || "this site may block them"}). The finished trials are kept.`);
    };
    try {
      while (this.#workers.length < Math.min(navigator.hardwareConcurrency || 2, jobs)) {
        const worker = startWorker();
        this.#workers.push(worker);
        worker.onmessage = ({ data }) => {
          if (this.#finish !== finish) return;
          batch.accept(data.number, data.numbers);
          feed(worker);
          if (++received === jobs) finish("Done.");
          else showSoon();
        };
        worker.onerror = (event) => {
          event.preventDefault();
          fail(event.message);
        };
      }
    } catch (error) {
      return fail(error);
    }
    for (let round = 0; round < JOBS_IN_HAND; round++) this.#workers.forEach(feed);
    if (jobs === 0) finish("Done.");
    else showSoon();
  }

  cancel() {
    this.#finish?.("Cancelled. The finished trials are kept.");
  }

  /** Stops without a last word, as when the batch is gone. */
  abandon() {
    for (const worker of this.#workers.splice(0)) worker.terminate();
    this.#finish = undefined;
  }
}

/** A classic worker from a Blob is the one kind that starts from `file://` in every browser. */
function startWorker() {
  workerUrl ??= URL.createObjectURL(
    new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }),
  );
  const worker = new Worker(workerUrl);
  worker.postMessage(wasmBytes);
  return worker;
}
