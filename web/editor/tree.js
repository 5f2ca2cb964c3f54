// The running plan as a tree by priority, in plain English, with the same activity as the gutter.

import { button, byId, fill, h, redrawer, rich } from "../core/dom.js";
import { failures, shareViews } from "./shares.js";

/** @import { PlanView, Reason } from "../generated/wasm.js" */
/** @import { Sides } from "./shares.js" */

/** @typedef {{ plan: PlanView, usage: Sides[], reasons: Reason[], isInStep: boolean }} Activity */

/** A deeper chain of competences is named but not unfolded. */
const DEEPEST = 12;
/** More at once would hold up the page. */
const ROWS_AT_A_TIME = 200;

/**
 * Returns the way to show it.
 * @param {import("./text-field.js").TextField} field
 * @param {import("./breakpoints.js").Breakpoints} breakpoints
 */
export function mountTree(field, breakpoints) {
  /** @type {Activity | undefined} */
  let shown;
  let room = ROWS_AT_A_TIME;
  /** @type {Map<number, { row: HTMLElement, showUsage: (sides: Sides) => void, box: HTMLInputElement }>} By element. */
  const nodes = new Map();
  const stale = h("p", { class: "note" }, "This is the plan that is running, not the text in the editor.");
  const more = button("Show more of the plan", () => showMore(), { class: "link" });

  /** @param {PlanView} plan */
  const build = ({ outline: { sections, entries }, tones, keys }) => {
    const unfolded = new Set([0]);

    let isCut = false;

    /** @type {(index: number, depth: number) => HTMLElement | undefined} */
    const node = (index, depth) => {
      isCut ||= nodes.size >= room;
      if (isCut) return undefined;
      const { label, when, target, calls, span } = entries[index];
      const [shares, failure] = [h("span", { class: "side-shares" }), h("span", { class: "failure" })];
      const showShares = redrawer(shares, (/** @type {Sides} */ sides) => shareViews(sides, tones[index]));
      const showFailure = redrawer(failure, rich);
      const showUsage = (/** @type {Sides} */ sides) => {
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
      const unfolds = calls !== undefined && depth < DEEPEST && !unfolded.has(calls);
      if (unfolds) unfolded.add(calls);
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
      nodes.set(index, { row, showUsage, box });
      return h(
        "li",
        {},
        row,
        unfolds &&
          h("ol", {}, goal(calls), ...members(calls).flatMap((child) => node(child, depth + 1) ?? [])),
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
    /** @type {Map<unknown, number[]>} */
    const levels = new Map();
    for (const drive of members(0)) {
      const { level } = entries[drive];
      if (!levels.has(level)) levels.set(level, []);
      levels.get(level)?.push(drive);
    }
    const views = [...levels.values()].flatMap((drives, rank) => {
      const rows = drives.flatMap((drive) => node(drive, 0) ?? []);
      if (rows.length === 0) return [];
      const title = `Priority ${rank + 1}${drives.length > 1 ? ": equals" : ""}`;
      return [h("h2", {}, title), h("ol", {}, rank === 0 && goal(0), ...rows)];
    });
    fill(byId("tree"), [stale, ...views, isCut && more]);
  };

  const showMore = () => {
    if (!shown) return;
    room += ROWS_AT_A_TIME;
    build(shown.plan);
    show(shown);
    [...nodes.values()][room - ROWS_AT_A_TIME]?.row.querySelector("button")?.focus();
  };

  /** @param {Activity} activity */
  const show = (activity) => {
    const { plan, usage, reasons, isInStep } = activity;
    // A plan is fetched afresh after any change to the scenario, and is often the same.
    if (plan !== shown?.plan && JSON.stringify(plan) !== JSON.stringify(shown?.plan)) build(plan);
    shown = activity;
    stale.hidden = isInStep;
    const verdicts = new Map(reasons.map(({ element, verdict }) => [element, verdict]));
    for (const [index, { row, showUsage, box }] of nodes) {
      row.className = `node ${verdicts.get(index) ?? ""}`;
      showUsage(usage[index] ?? []);
      box.checked = breakpoints.keys.has(plan.keys[index]);
    }
  };
  return show;
}
