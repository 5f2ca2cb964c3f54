// Runs trials, or serves as a clerk. The first message is the wasm module's bytes.

import { serve } from "./core/services.js";
import { initSync, run_job } from "./generated/wasm.js";

self.onmessage = ({ data }) => {
  if (data instanceof ArrayBuffer) initSync({ module: data });
  else if (data === "serve") {
    const port = serve();
    self.postMessage(port, { transfer: [port] });
  } else {
    const numbers = run_job(data.job);
    self.postMessage({ number: data.number, numbers }, { transfer: [numbers.buffer] });
  }
};
