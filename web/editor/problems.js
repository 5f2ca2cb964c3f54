// The list of a text's errors and warnings, and its first fault.

import { button, byId, h, redrawer, rich } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { deferred } from "../core/timing.js";
import { stub } from "../generated/wasm.js";
import { addToBehaviours } from "./recipes.js";

/** @import { Diagnostic, Missing, TextInfo } from "../generated/wasm.js" */

/** Problems are spoken only once typing rests, and only if they have changed. */
const QUIET_MS = 1200;
/** @type {Record<string, string>} */
const AT_REST = {
  plan: "Edits take over as you type.",
  behaviours: "Variables keep their values until Reset.",
  world: "Variables keep their values until Reset.",
};
const AT_WORK = "Tab indents. Esc, then Tab, leaves the editor.";
/** What runs in place of a text: as a rule, and if it has never run. */
const STAND_INS = {
  plan: ["the last good plan is still running", "the world's default plan is running instead"],
  behaviours: ["the last good behaviours are still running", "the world is running without them"],
  world: ["the last good world is still running", "the last good world is still running"],
};

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountProblems(app, field) {
  const region = byId("problems");
  const definer = (/** @type {Missing} */ { name, is_sense }) => {
    const text = app.shown.mayChange(app.textOf("behaviours").key) && stub(name, is_sense);
    if (!text) return false;
    const define = () => {
      const end = addToBehaviours(app, field, text);
      field.point(end - text.length + text.lastIndexOf(" ") + 1, end);
    };
    return button("Define it", define, { class: "small", title: `Add ${name} to the behaviours` });
  };
  const item = (
    /** @type {Diagnostic} */ { severity, span, message, hint, fix, missing },
    /** @type {string} */ kind = severity,
  ) =>
    h(
      "li",
      { class: kind },
      button(`Line ${span.start.line}`, () => field.goTo(span.start.offset, span.end.offset), {
        class: "link",
      }),
      h(
        "span",
        {},
        { warning: "Warning: ", fault: "Fault: " }[kind],
        ...rich(`${message}. `),
        h("span", { class: "note" }, ...rich(hint ?? "")),
      ),
      fix &&
        button("Fix", () => field.replace(fix.span.start.offset, fix.span.end.offset, fix.text), {
          class: "small",
        }),
      missing && definer(missing),
    );
  const show = redrawer(
    region,
    (
      /** @type {{ diagnostics: Diagnostic[], fault?: Diagnostic, running?: string, others: TextInfo[], language: string }} */ {
        diagnostics,
        fault,
        running,
        others,
        language,
      },
    ) => {
      region.classList.toggle("broken", Boolean(running || fault) || others.length > 0);
      field.textarea.setAttribute("aria-invalid", String(diagnostics[0]?.severity === "error"));
      const items = [...(fault ? [item(fault, "fault")] : []), ...diagnostics.map((it) => item(it))];
      if (items.length + others.length === 0)
        return [
          h(
            "p",
            { class: "fine" },
            "No problems. ",
            h("span", { class: "at-rest" }, AT_REST[language]),
            h("span", { class: "at-work" }, AT_WORK),
          ),
        ];
      return [
        running && h("p", { class: "stale" }, `Not applied: ${running}.`),
        items.length > 0 && h("ul", {}, ...items),
        ...others.map(({ key, noun, language }) =>
          h(
            "p",
            { class: "stale" },
            language !== "behaviours"
              ? `The ${noun} has an error, and cannot take over. `
              : `The ${noun} have an error, and cannot take over. `,
            button(language !== "behaviours" ? "Show it" : "Show them", () => app.edit(key), {
              class: "link",
            }),
          ),
        ),
      ];
    },
  );

  let [latest, spoken] = ["No problems.", "No problems."];
  const speak = deferred(() => {
    if (latest !== spoken) announce(latest);
    spoken = latest;
  });
  /**
   * @param {Diagnostic[]} diagnostics
   * @param {Diagnostic | undefined} fault
   * @param {boolean} isRunning
   */
  return (diagnostics, fault, isRunning) => {
    const [{ key, species, language }, { broken, never_ran }] = [app.editing, app.scenario];
    const others = app.world.texts.filter((it) => it.key !== key && broken.includes(it.key));
    const [first] = diagnostics;
    // A plan and its behaviours take over together, and with any world that is being changed.
    const isTied = (/** @type {TextInfo} */ it) =>
      it.species === species || [it.language, language].includes("world");
    const waits = first?.severity === "error" || (!isRunning && others.some(isTied));
    const running = waits ? STAND_INS[language][Number(never_ran.includes(key))] : undefined;
    show({ diagnostics, fault, running, others: others.map((it) => ({ ...it, default: "" })), language });
    const news = first
      ? `${first.severity} on line ${first.span.start.line}: ${first.message}.`
      : "No problems.";
    if (news !== latest) speak.after(QUIET_MS);
    latest = news;
  };
}
