// The selected creature: why it did what it did, and its levels.

import { button, byId, h, isShown, onClick, redrawer, rich, setText } from "../core/dom.js";
import { mountGauges } from "./gauges.js";

/** @import { Inspection, Reason } from "../generated/wasm.js" */

const VERDICTS = {
  fired: ["▶", "Fired"],
  failed: ["!", "Failed"],
  waiting: ["…", "Waiting"],
  unready: ["✕", "Not ready"],
};
const MOST_REASONS = 40;
const MOST_VARIABLES = 100;

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {import("../world/hand.js").Hand} hand
 */
export function mountInspector(app, runner, hand) {
  const selectNext = (/** @type {boolean} */ forwards) => () =>
    runner.command((session) => session.select_next(forwards, Boolean(session.inspection()?.is_in_a)));
  onClick("previous-creature", selectNext(false));
  onClick("next-creature", selectNext(true));
  onClick("no-creature", () => runner.command((session) => session.select_nobody()));

  const textOf = (/** @type {Inspection | undefined} */ creature, language = app.editing.language) =>
    creature?.species === undefined ? undefined : app.textOf(language, creature.species);

  const showWhy = redrawer(
    byId("why"),
    (/** @type {[Inspection | undefined, string]} */ [creature, editing]) => {
      if (!creature) return ["Click a creature in the world, or press ›, to see why it does what it does."];
      const { why, is_current, died_at, stop } = creature;
      const usual = app.editing.language === "world" ? "plan" : undefined;
      const text = textOf(creature, stop ? "behaviours" : usual);
      return [
        ...rich(why.summary),
        !is_current && why.reasons.length > 0 && " That was before your edit.",
        " ",
        died_at !== undefined &&
          button("Go to its last tick", () => runner.goTo(died_at - 1), { class: "small" }),
        text &&
          !creature.is_in_a &&
          text.key !== editing &&
          button(`Show the ${text.noun}`, () => app.edit(text.key), { class: "small" }),
      ];
    },
  );
  const showGauges = mountGauges(hand);
  const showVariables = redrawer(byId("variables"), (/** @type {[string, string][]} */ variables) =>
    variables.map(([name, value]) =>
      h(
        "div",
        { class: value.startsWith("[") ? "list" : "" },
        h("dt", {}, name),
        h("dd", { class: "figure" }, value),
      ),
    ),
  );
  const showReasons = redrawer(byId("reasons"), (/** @type {Reason[]} */ reasons) => reasons.map(reasonView));

  const showCaption = redrawer(byId("world-why"), rich);
  /** @type {number | undefined} */
  let shownId;
  app.on("editing", () => app.emit("slow"));
  app.on("slow", () => {
    if (app.status.destination !== undefined) return;
    const creature = app.session.inspection();
    // The editor follows the user's own choice of creature. It never moves under their keys, or for a breakpoint.
    const isChosen = creature?.id !== shownId && !runner.hasStoppedAtCreature;
    if (isChosen && document.activeElement !== byId("text"))
      app.edit(textOf(creature)?.key ?? app.shown.editing);
    shownId = creature?.id;
    showCaption(creature ? `${creature.name}. ${creature.why.summary}` : "");
    if (!isShown(byId("inspector"))) return;
    setText(byId("creature-name"), creature?.name ?? "Nobody selected");
    showWhy([creature && { ...creature, trail: [], lines: [] }, app.shown.editing]);
    showGauges(creature);
    showVariables(creature?.portrait.variables.slice(0, MOST_VARIABLES) ?? []);
    showReasons(creature?.why.reasons.slice(0, MOST_REASONS) ?? []);
    setText(byId("facts"), creature?.portrait.facts.join(" · ") ?? "");
  });
}

/** @param {Reason} reason */
function reasonView({ label, is_drive, verdict, text, workings }) {
  const [sign, word] = VERDICTS[verdict];
  return h(
    "li",
    { class: is_drive ? verdict : `${verdict} step` },
    h("span", { role: "img", "aria-label": word, title: word }, sign),
    h(
      "span",
      {},
      h("strong", {}, label),
      " ",
      ...rich(text),
      ...workings.map((it) => h("span", { class: "working" }, ...rich(it))),
    ),
  );
}
