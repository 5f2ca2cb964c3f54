// A trap leaves the wasm module in no fit state. This starts a fresh one, with the user's text.

import { __wbg_reset_state } from "../generated/wasm.js";
import { notify } from "./notices.js";

/** @param {import("./app.js").App} app */
export function recoverFromTraps(app) {
  let lastTrap = Number.NEGATIVE_INFINITY;

  const restart = (/** @type {boolean} */ withTexts) => {
    __wbg_reset_state();
    app.revive(withTexts);
    const message = withTexts
      ? "The simulation failed, and has been restarted from tick 0. Your text and settings are kept."
      : "The simulation failed again, so your work has been closed. It is kept under Open.";
    notify(message, { isFault: true });
  };
  const recover = (/** @type {unknown} */ error) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    // The text itself may be the cause, so a second failure must not read it again.
    const isRepeated = performance.now() - lastTrap < 1000;
    lastTrap = performance.now();
    try {
      restart(!isRepeated);
    } catch {
      restart(false);
    }
  };
  addEventListener("error", (event) => recover(event.error));
  addEventListener("unhandledrejection", (event) => recover(event.reason));
}
