// The time budget: each action's share of the ticks, on one side or on both.

import { byId, h, isShown, redrawer, rich, styled } from "../core/dom.js";
import { swatch } from "../core/theme.js";
import { whole } from "../core/words.js";

/** @import { Budget, Slice } from "../generated/wasm.js" */

/** @param {import("../core/app.js").App} app */
export function mountBudget(app) {
  const show = redrawer(byId("budget"), (/** @type {Budget} */ { since, slices }) => {
    if (slices.length === 0) return [h("p", { class: "note" }, "Press Run to see where the ticks go.")];
    const sides = slices[0].shares.length > 1 ? ["A", "B"] : [""];
    const start = since > 0 ? `the edit at tick ${whole(since)}` : "the start";
    const bar = (/** @type {string} */ name, /** @type {number} */ side) => {
      const parts = slices.map((it) => styled(paint(it), { share: (it.shares[side]?.value ?? 0) * 100 }));
      return h("div", { class: "row bar" }, name, h("div", { class: "stacked" }, ...parts));
    };
    return [
      ...sides.map(bar),
      sides.length > 1 ? comparedShares(slices) : h("ul", { class: "shares" }, ...slices.map(shareItem)),
      h("p", { class: "note" }, `Ticks since ${start}. Pale means on the way.`),
    ];
  });
  app.on("slow", () => isShown(byId("budget")) && show(app.session.budget()));
}

/** @param {Slice} slice */
function paint({ tone, is_helper, failure }) {
  const element = swatch(tone, is_helper && !failure ? 0.4 : 1);
  element.classList.toggle("failing", Boolean(failure));
  return element;
}

/** @param {Slice} slice */
function name({ label, failure }) {
  return h("span", {}, label, failure && h("span", { class: "failure" }, ...rich(` failed: ${failure}`)));
}

/** @param {Slice} slice */
function shareItem(slice) {
  const figure = h("span", { class: "figure" }, slice.shares[0]?.text);
  return h("li", { class: slice.failure && "failed" }, paint(slice), name(slice), figure);
}

/** @param {Slice[]} slices */
function comparedShares(slices) {
  const titles = ["A", "B", "B − A"].map((title) => h("th", { scope: "col", class: "number" }, title));
  const gap = (/** @type {Slice} */ { shares: [a, b] }) => Math.abs((b?.value ?? 0) - (a?.value ?? 0));
  // The largest differences first. Coarsely, so that rows do not keep changing places.
  const rows = slices
    .toSorted((x, y) => Math.round(gap(y) * 20) - Math.round(gap(x) * 20))
    .map((slice) =>
      h(
        "tr",
        {},
        h("td", {}, h("div", { class: "row" }, paint(slice), name(slice))),
        ...[...slice.shares.map((it) => it?.text), slice.difference].map((text) =>
          h("td", { class: "number" }, text ?? "–"),
        ),
      ),
    );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "action"), ...titles));
  return h("table", { class: "figures" }, head, h("tbody", {}, ...rows));
}
