// Starts Web Workers, which run `worker.js`.

import { byId } from "./dom.js";
import { wasmBytes } from "./engine.js";

/** @type {string | undefined} */
let url;

/** A classic worker from a Blob is the one kind that starts from `file://` in every browser. */
export function startWorker() {
  url ??= URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.postMessage(wasmBytes);
  return worker;
}
