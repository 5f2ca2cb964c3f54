// The list of a plan's errors and warnings.

import { button, byId, h, renderer, rich } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { deferred } from "../core/timing.js";

/** @import { Diagnostic, TextInfo } from "../generated/wasm.js" */

/** Problems are spoken only once typing rests, and only if they have changed. */
const QUIET_MS = 1200;

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountProblems(app, field) {
  const region = byId("problems");
  const item = (/** @type {Diagnostic} */ { severity, span, message, hint, fix }) =>
    h(
      "li",
      { class: severity },
      button(`Line ${span.start.line}`, () => field.goTo(span.start.offset, span.end.offset), {
        class: "link",
      }),
      h(
        "span",
        {},
        severity === "warning" && "Warning: ",
        ...rich(`${message}. `),
        h("span", { class: "note" }, ...rich(hint ?? "")),
      ),
      fix &&
        button("Fix", () => field.replace(fix.span.start.offset, fix.span.end.offset, fix.text), {
          class: "small",
        }),
    );
  const show = renderer(
    region,
    (
      /** @type {[Diagnostic[], string, Pick<TextInfo, "key" | "noun">[]]} */ [diagnostics, running, others],
    ) => {
      const isBroken = diagnostics[0]?.severity === "error";
      region.classList.toggle("broken", isBroken || others.length > 0);
      field.textarea.setAttribute("aria-invalid", String(isBroken));
      if (diagnostics.length + others.length === 0)
        return [
          h(
            "p",
            { class: "fine" },
            "No problems. ",
            h("span", { class: "at-rest" }, "Edits take over as you type."),
            h("span", { class: "at-work" }, "Tab indents. Esc, then Tab, leaves the editor."),
          ),
        ];
      return [
        isBroken && h("p", { class: "stale" }, `Not applied: ${running}.`),
        diagnostics.length > 0 && h("ul", {}, ...diagnostics.map(item)),
        ...others.map(({ key, noun }) =>
          h(
            "p",
            { class: "stale" },
            `The ${noun} has an error, and is not running. `,
            button("Show it", () => app.edit(key), { class: "link" }),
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
  return (/** @type {Diagnostic[]} */ diagnostics, /** @type {boolean} */ isStandIn) => {
    const others = app.world.texts.filter(
      ({ key }) => key !== app.editing.key && app.scenario.broken.includes(key),
    );
    show([
      diagnostics,
      isStandIn ? "the world's default plan is running instead" : "the last good plan is still running",
      others.map(({ key, noun }) => ({ key, noun })),
    ]);
    const [first] = diagnostics;
    latest = first ? `${first.severity} on line ${first.span.start.line}: ${first.message}.` : "No problems.";
    speak.after(QUIET_MS);
  };
}
