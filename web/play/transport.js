// Run, step, speed, timeline and seed.

import { byId, onClick, redrawer, rich, setText } from "../core/dom.js";
import { announce, notify } from "../core/notices.js";
import { SPEEDS, USUAL_SPEED } from "../core/runner.js";
import { whole } from "../core/words.js";
import { fresh_seed } from "../generated/wasm.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountTransport(app, runner) {
  const andSay = (/** @type {() => void} */ action) => () => {
    action();
    if (!runner.isRunning) announce(app.session.describe());
  };
  onClick(
    "run",
    andSay(() => runner.toggle()),
  );
  onClick(
    "step",
    andSay(() => runner.step()),
  );
  onClick(
    "step-back",
    andSay(() => runner.stepBack()),
  );
  onClick(
    "reset",
    andSay(() => runner.reset()),
  );

  const speed = byId("speed", "input");
  Object.assign(speed, { max: SPEEDS.length - 1, defaultValue: SPEEDS.indexOf(USUAL_SPEED) });
  const setSpeed = () => {
    runner.speed = SPEEDS[speed.valueAsNumber];
    const isFlatOut = runner.speed === Number.POSITIVE_INFINITY;
    setText(byId("speed-text"), isFlatOut ? "flat out" : `${whole(runner.speed)}/s`);
    speed.setAttribute("aria-valuetext", isFlatOut ? "flat out" : `${runner.speed} ticks a second`);
  };
  speed.addEventListener("input", setSpeed);
  setSpeed();
  // Flat out, a lesson's world would be over before its text was read.
  app.on("lesson", () => {
    speed.value = speed.defaultValue;
    setSpeed();
  });

  const timeline = byId("timeline", "input");
  timeline.addEventListener("input", () => runner.goTo(timeline.valueAsNumber));

  const seed = byId("seed", "input");
  let dismissRefusal = () => {};
  const setSeed = (/** @type {string} */ value) => {
    dismissRefusal();
    const refusal = app.change({ kind: "setting", key: "seed", value });
    seed.setAttribute("aria-invalid", String(Boolean(refusal)));
    if (refusal) dismissRefusal = notify(refusal, { isFault: true });
  };
  seed.addEventListener("change", () => setSeed(seed.value));
  onClick("new-seed", () => setSeed(String(fresh_seed())));
  app.on("scenario", () => {
    if (seed === document.activeElement) return;
    seed.value = String(app.scenario.seed);
    seed.removeAttribute("aria-invalid");
  });

  const { dataset } = /** @type {HTMLElement} */ (document.querySelector("main"));
  const showHalt = redrawer(byId("halt"), rich);
  app.on("frame", () => {
    const { tick, frontier, destination, outcome } = app.status;
    const [edit, touch] = [app.scenario.edit_ticks, app.scenario.touch_ticks].map(
      (ticks) => ticks.find((at) => at > (destination ?? tick)) ?? Number.POSITIVE_INFINITY,
    );
    const next = `${edit <= touch ? "edit" : "touch"} at tick ${whole(Math.min(edit, touch))}`;
    const isAhead = Number.isFinite(Math.min(edit, touch));
    const ahead = isAhead ? `This is before your ${next}. Editing now replaces it.` : "";
    const isMoving = runner.isRunning || destination !== undefined;
    setText(byId("run"), isMoving ? "Pause" : "Run");
    setText(byId("tick"), `Tick ${whole(tick)}`);
    Object.assign(timeline, { max: Math.max(frontier, destination ?? 1), value: destination ?? tick });
    showHalt(
      destination === undefined
        ? [outcome, runner.halt?.kind !== "ended" && runner.halt?.text].filter(Boolean).join(" ") || ahead
        : `Replaying to tick ${whole(destination)}. Pause stops it.`,
    );
    dataset.tick = String(tick);
    if (isMoving) delete dataset.digest;
    else dataset.digest = app.session.digest();
  });
}
