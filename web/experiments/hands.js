// What runs the pool's jobs: a Web Worker, or the page itself where a site's policy bars those.

import { byId } from "../core/dom.js";
import { complaint, wasmBytes } from "../core/engine.js";
import { SlicedJob } from "../generated/wasm.js";

/**
 * @typedef {{ number: number, job: import("../generated/wasm.js").Job }} Order
 * @typedef {{ give: (order: Order) => void, stop: () => void }} Hand
 * @typedef {(number: number, numbers: Float64Array) => void} OnDone
 */

const SLICE_MS = 12;

/** @type {string | undefined} */
let workerUrl;

/**
 * A classic worker from a Blob is the one kind that starts from `file://` in every browser.
 * @param {OnDone} onDone
 * @param {() => void} onFailure
 * @returns {Hand}
 */
export function workerHand(onDone, onFailure) {
  workerUrl ??= URL.createObjectURL(
    new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }),
  );
  const worker = new Worker(workerUrl);
  worker.postMessage(wasmBytes);
  worker.onmessage = ({ data }) => onDone(data.number, data.numbers);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure();
  };
  return { give: (order) => worker.postMessage(order), stop: () => worker.terminate() };
}

/**
 * @param {OnDone} onDone
 * @param {(fault: string) => void} onFailure
 * @returns {Hand}
 */
export function pageHand(onDone, onFailure) {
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
