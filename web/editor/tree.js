// The running plan as a tree by priority, in plain English, with the same activity as the gutter.

import { button, byId, fill, h, renderer, rich } from "../core/dom.js";
import { failures, shareViews } from "./shares.js";

/** @import { PlanView, Reason } from "../generated/wasm.js" */
/** @import { Sides } from "./shares.js" */

/** A deeper chain of competences is named but not unfolded. */
const DEEPEST = 12;

/**
 * @param {import("./text-field.js").TextField} field
 * @param {import("./breakpoints.js").Breakpoints} breakpoints
 */
export function mountTree(field, breakpoints) {
  /** @type {PlanView | undefined} */
  let shown;
  /** @type {Map<number, { row: HTMLElement, show: (sides: Sides) => void, box: HTMLInputElement }>} By element. */
  const nodes = new Map();
  const stale = h("p", { class: "note" }, "This is the plan that is running, not the text in the editor.");

  /** @param {PlanView} plan */
  const build = ({ outline: { sections, entries }, tones, keys }) => {
    const unfolded = new Set([0]);

    /** @type {(index: number, depth: number) => HTMLElement} */
    const node = (index, depth) => {
      const { label, when, target, calls, span } = entries[index];
      const [shares, failure] = [h("span", { class: "side-shares" }), h("span", { class: "failure" })];
      const showShares = renderer(shares, (/** @type {Sides} */ sides) => shareViews(sides, tones[index]));
      const showFailure = renderer(failure, rich);
      const show = (/** @type {Sides} */ sides) => {
        showShares(sides);
        // A drive's failures are those of its steps, which say so themselves.
        showFailure(unfolds ? "" : ` ${failures(sides)}`);
      };
      const box = h("input", {
        type: "checkbox",
        "aria-label": `Break on ${label}: ${target}`,
        title: "Pause here",
      });
      box.addEventListener("change", () => breakpoints.toggle(keys[index]));
      const unfolds = calls !== undefined && depth < DEEPEST && !unfolded.has(calls) && unfolded.add(calls);
      const words = [
        h("strong", { translate: "no" }, label),
        ` ${when} `,
        target && h("code", { translate: "no" }, `→ ${target}`),
        failure,
      ];
      const row = h(
        "div",
        { class: "node" },
        shares,
        button(words, () => field.goTo(span.start.offset, span.end.offset), { class: "bare" }),
        box,
      );
      nodes.set(index, { row, show, box });
      return h(
        "li",
        {},
        row,
        unfolds && h("ol", {}, goal(calls), ...members(calls).map((child) => node(child, depth + 1))),
      );
    };
    const members = (/** @type {number} */ section) =>
      Array.from(
        { length: sections[section].end - sections[section].first },
        (_, i) => sections[section].first + i,
      );
    const goal = (/** @type {number} */ section) => {
      const facts = sections[section].goal.map(({ english }) => english).filter((fact) => fact !== "always");
      return (
        facts.length > 0 &&
        !facts.includes("never") &&
        h("li", { class: "note" }, `Done when ${facts.join(" and ")}`)
      );
    };

    nodes.clear();
    const levels = [...new Set(members(0).map((drive) => entries[drive].level))].flatMap((level, rank) => {
      const drives = members(0).filter((drive) => entries[drive].level === level);
      const title = `Priority ${rank + 1}${drives.length > 1 ? ": equals" : ""}`;
      return [
        h("h2", {}, title),
        h("ol", {}, rank === 0 && goal(0), ...drives.map((drive) => node(drive, 0))),
      ];
    });
    fill(byId("tree"), [stale, ...levels]);
  };

  return {
    /**
     * @param {PlanView} plan
     * @param {Sides[]} usage
     * @param {Reason[]} reasons
     * @param {boolean} isInStep
     */
    update(plan, usage, reasons, isInStep) {
      if (plan !== shown) build(plan);
      shown = plan;
      stale.hidden = isInStep;
      const verdicts = new Map(reasons.map(({ element, verdict }) => [element, verdict]));
      for (const [index, { row, show, box }] of nodes) {
        row.className = `node ${verdicts.get(index) ?? ""}`;
        show(usage[index] ?? []);
        box.checked = breakpoints.keys.has(plan.keys[index]);
      }
    },
  };
}
