// Runs trials. The first message is the wasm module's bytes, and each later one a numbered job.

import { initSync, run_job } from "./generated/wasm.js";

self.onmessage = ({ data }) => {
  if (data instanceof ArrayBuffer) return initSync({ module: data });
  const numbers = run_job(data.job);
  self.postMessage({ number: data.number, numbers }, { transfer: [numbers.buffer] });
};
