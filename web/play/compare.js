// Side by side: the switch, what sets A and B apart, and what has come of it in figures.

import { byId, h, onClick, redrawer, rich } from "../core/dom.js";
import { bareTable } from "../core/table.js";

/** @param {import("../core/app.js").App} app */
export function mountCompare(app) {
  onClick("pin", () => app.change({ kind: "compare", isOn: !app.status.is_pinned }));

  const showDifferences = redrawer(byId("differences"), (/** @type {string[]} */ differences) =>
    (differences.length > 0
      ? differences
      : ["A is pinned. Change a setting or the plan, and B will part from it."]
    ).map((text) => h("li", {}, ...rich(text))),
  );
  const showMeasures = redrawer(
    byId("measures"),
    (/** @type {import("../generated/wasm.js").ShownTable} */ table) => [
      bareTable({ ...table, numeric: table.columns.map((_, column) => column > 0) }),
    ],
  );
  app.on("scenario", () => {
    const { is_pinned } = app.status;
    byId("pin").setAttribute("aria-pressed", String(is_pinned));
    document.body.classList.toggle("comparing", is_pinned);
    for (const id of ["pinned-board", "live-tag", "comparison"]) byId(id).hidden = !is_pinned;
    if (is_pinned) showDifferences(app.session.differences());
  });
  app.on("slow", () => app.status.is_pinned && showMeasures(app.session.measures()));
}
