// Shows the student the control or the line that a step means.

import { byId } from "../core/dom.js";
import { notify } from "../core/notices.js";

/** Where each control that a lesson can name is. */
const CONTROLS = new Map(
  Object.entries({
    run: "#run",
    step: "#step",
    reset: "#reset",
    speed: "#speed",
    seed: "#seed",
    world: "#world-canvas",
    tools: "#tools",
    compare: "#pin",
    tree: "#tree",
    plots: "#first-plot",
    budget: "#budget",
    ethogram: "#ethogram",
    creature: "#inspector",
    experiments: '#views [data-view="experiments"]',
  }),
);
const GLOW_MS = 2400;

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../generated/wasm.js").Pointer} pointer
 */
export function point(app, pointer) {
  if (pointer.kind === "text") return pointAtText(app, pointer.key, pointer.words);
  const selector =
    pointer.kind === "control"
      ? CONTROLS.get(pointer.name)
      : `#settings [data-key="${CSS.escape(pointer.key)}"]`;
  const element = document.querySelector(selector ?? "");
  if (!element) return notify("That setting is not there now.");
  const panel = element.closest('[role="tabpanel"]');
  if (panel instanceof HTMLElement && panel.hidden) tabOf(panel.id)?.click();
  glow(element);
}

/**
 * @param {import("../core/app.js").App} app
 * @param {string} key
 * @param {string} words
 */
function pointAtText(app, key, words) {
  app.edit(key);
  if (app.editing.key !== key) return notify("That text is not there now.");
  app.pointedWords = words;
  app.emit("pointed");
  glow(byId("editor"));
}

const tabOf = (/** @type {string} */ panel) =>
  /** @type {HTMLElement | null} */ (document.querySelector(`[role="tab"][aria-controls="${panel}"]`));

/** @param {Element} element */
function glow(element) {
  element.scrollIntoView({ block: "nearest" });
  element.classList.add("pointed");
  setTimeout(() => element.classList.remove("pointed"), GLOW_MS);
}
