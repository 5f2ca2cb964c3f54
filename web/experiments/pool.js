// Runs trials on every core, round by round, and shows how far it has got.

import { fill, h, setText, whole } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { throttled } from "../core/timing.js";
import { pageHand, workerHand } from "./hands.js";

/** @typedef {Pick<import("../generated/wasm.js").Task, "job_count" | "job" | "accept" | "progress" | "next_round">} Batch */

/** With a second job waiting, a worker never idles while the page draws a frame. */
const JOBS_IN_HAND = 2;

export class Pool {
  /** @type {import("./hands.js").Hand[]} */
  #hands = [];
  /** @type {((outcome: string) => void) | undefined} */
  #finish;
  #bar = h("progress", { "aria-label": "Trials done" });
  #count = h("span", { class: "figure" });
  #outcome = h("span", { role: "status" });
  #host;

  #noun;

  /** @param {HTMLElement} host Where progress is shown. */
  constructor(host, noun = "trials") {
    this.#noun = noun;
    this.#host = host;
  }

  get isBusy() {
    return this.#finish !== undefined;
  }

  /**
   * Calls `onResults` now and then, and once more when all is done or cancelled.
   * @param {Batch} batch
   * @param {() => void} onResults
   */
  run(batch, onResults) {
    this.abandon();
    fill(this.#host, [this.#bar, this.#count, this.#outcome]);
    setText(this.#outcome, "");
    const show = () => {
      const [done, all] = batch.progress();
      Object.assign(this.#bar, { max: Math.max(all, 1), value: done });
      setText(this.#count, `${whole(done)} of ${whole(all)} ${this.#noun}`);
    };
    const finish = (/** @type {string} */ outcome) => {
      this.abandon();
      setText(this.#outcome, outcome);
      show();
      onResults();
    };
    this.#finish = finish;
    const showCount = throttled(400, () => this.#finish === finish && show());
    // Drawing a report takes a core from the trials.
    const showResults = throttled(1500, () => this.#finish === finish && onResults());
    const showSoon = () => {
      showCount();
      showResults();
    };

    /** @type {number[]} The round's jobs that no hand has yet, last first. */
    let waiting = [];
    /** @type {Set<number>} */
    const given = new Set();
    const feed = (/** @type {number} */ hand) => {
      const number = waiting.pop();
      if (number === undefined) return;
      given.add(number);
      this.#hands[hand].give({ number, job: batch.job(number) });
    };
    const feedAll = () => {
      for (let round = 0; round < JOBS_IN_HAND; round++) for (const hand of this.#hands.keys()) feed(hand);
    };
    const beginRound = () => {
      waiting = Array.from({ length: batch.job_count() }, (_, number) => number).reverse();
      feedAll();
    };
    /** @type {(hand: number) => import("./hands.js").OnDone} */
    const onDone = (hand) => (number, numbers) => {
      if (this.#finish !== finish || !given.delete(number)) return;
      batch.accept(number, numbers);
      try {
        if (waiting.length + given.size > 0) feed(hand);
        else if (batch.next_round()) beginRound();
        else return finish("Done.");
      } catch (error) {
        return finish(`Stopped. ${complaint(error)}`);
      }
      showSoon();
    };
    let hasWorkers = true;
    const doWithoutWorkers = () => {
      if (this.#finish !== finish || !hasWorkers) return;
      hasWorkers = false;
      this.#stopHands();
      this.#hands.push(pageHand(onDone(0), (fault) => finish(`Stopped. ${fault}`)));
      waiting.push(...[...given].reverse());
      given.clear();
      feedAll();
    };

    if (batch.job_count() === 0) return finish("Done.");
    try {
      // A later round may have more jobs than this one, but seldom many more.
      const count = Math.min(navigator.hardwareConcurrency || 2, 4 * batch.job_count());
      while (this.#hands.length < count)
        this.#hands.push(workerHand(onDone(this.#hands.length), doWithoutWorkers));
    } catch {
      doWithoutWorkers();
    }
    beginRound();
    showSoon();
  }

  cancel(outcome = "Cancelled. The finished trials are kept.") {
    this.#finish?.(outcome);
  }

  /** Stops without a last word, as when the batch is gone. */
  abandon() {
    this.#stopHands();
    this.#finish = undefined;
  }

  #stopHands() {
    for (const hand of this.#hands.splice(0)) hand.stop();
  }
}
