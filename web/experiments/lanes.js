// What runs the pool's jobs: a Web Worker, or the page itself where a site's policy bars those.

import { complaint } from "../core/engine.js";
import { startWorker } from "../core/workers.js";
import { SlicedJob } from "../generated/wasm.js";

/**
 * @typedef {{ number: number, job: import("../generated/wasm.js").Job }} Order
 * @typedef {{ give: (order: Order) => void, stop: () => void }} Lane A worker that is stopped with no job in hand is kept for later.
 * @typedef {(number: number, numbers: Float64Array) => void} OnDone
 */

const SLICE_MS = 12;

/** @type {Worker[]} Each has its module compiled and warm, and the scenarios that it last ran. */
const resting = [];

/**
 * @param {OnDone} onDone
 * @param {(fault: string) => void} onFailure
 * @returns {Lane}
 */
export function workerLane(onDone, onFailure) {
  const worker = resting.pop() ?? startWorker();
  let [inHand, hasFailed] = [0, false];
  worker.onmessage = ({ data }) => {
    inHand--;
    onDone(data.number, data.numbers);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    hasFailed = true;
    onFailure(event.message);
  };
  return {
    give(order) {
      inHand++;
      worker.postMessage(order);
    },
    stop: () => (inHand > 0 || hasFailed ? worker.terminate() : void resting.push(worker)),
  };
}

/**
 * @param {OnDone} onDone
 * @param {(fault: string) => void} onFailure
 * @returns {Lane}
 */
export function pageLane(onDone, onFailure) {
  /** @type {Order[]} */
  const orders = [];
  /** @type {SlicedJob | undefined} */
  let job;
  // Unlike a timer, a message is not slowed down in a background tab.
  const { port1: listener, port2: waker } = new MessageChannel();
  let isAwake = false;
  const wake = () => {
    if (!isAwake && orders.length > 0) waker.postMessage(null);
    isAwake = orders.length > 0;
  };
  const work = () => {
    job ??= new SlicedJob(orders[0].job);
    const [{ number }, numbers] = [orders[0], job.advance(SLICE_MS)];
    if (numbers) {
      job.free();
      job = undefined;
      orders.shift();
      onDone(number, numbers);
    }
    isAwake = false;
    wake();
  };
  listener.onmessage = () => {
    try {
      work();
    } catch (error) {
      onFailure(complaint(error));
    }
  };
  return {
    give(order) {
      orders.push(order);
      wake();
    },
    stop() {
      listener.onmessage = null;
    },
  };
}
