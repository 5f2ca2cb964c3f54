// A trap leaves the wasm module in no fit state. This starts a fresh one, with the user's text.

import { __wbg_reset_state, Session } from "../generated/wasm.js";
import { notify } from "./notices.js";

/**
 * @param {import("./app.js").App} app
 * @param {import("./runner.js").Runner} runner
 */
export function recoverFromTraps(app, runner) {
  let link = "";
  let lastTrap = Number.NEGATIVE_INFINITY;
  app.on(["opened", "changed"], () => {
    link = app.session.fragment({});
  });

  const recover = (/** @type {unknown} */ error) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    const isRepeated = performance.now() - lastTrap < 1000;
    lastTrap = performance.now();
    runner.isRunning = false;
    app.abandon();
    __wbg_reset_state();
    app.session = new Session();
    app.emit("crashed");
    if (isRepeated) {
      // The text itself may be the cause, so it stays in the editor without being read again.
      return notify("The simulation failed again. Your text is still in the editor, and under Open.", {
        isFault: true,
      });
    }
    app.open(link, { plans: app.texts, inHistory: true, keepLesson: true });
    runner.setRunning(false);
    notify("The simulation failed, and has been restarted from tick 0. Your text and settings are kept.", {
      isFault: true,
    });
  };
  addEventListener("error", (event) => recover(event.error));
  addEventListener("unhandledrejection", (event) => recover(event.reason));
}
