// Rust's tables as HTML.

import { button, h, rich, whole } from "./dom.js";

/** @import { ShownCell, ShownTable } from "../generated/wasm.js" */
/** @typedef {(link: string, row: ShownCell[]) => void} Opener What a cell's link does. */

const WRAPPED = ["student", "note", "condition", "against"];
/** More would take the browser seconds to lay out. */
const MOST_CELLS = 15000;
const mostRows = (/** @type {string[]} */ columns) => Math.ceil(MOST_CELLS / Math.max(columns.length, 10));

/**
 * A table that scrolls sideways on a narrow screen.
 * @param {ShownTable} table
 * @param {string} name
 * @param {Opener} [open]
 */
export function tableView(table, name, open) {
  const { length } = table.rows;
  return h(
    "div",
    { class: "table", tabindex: 0, role: "group", "aria-label": name },
    bareTable(table, open),
    length > mostRows(table.columns) &&
      h(
        "p",
        { class: "note" },
        `The first ${whole(mostRows(table.columns))} of ${whole(length)} rows. The CSV has them all.`,
      ),
  );
}

/**
 * @param {ShownTable} table
 * @param {Opener} [open]
 */
export function bareTable({ columns, numeric, rows }, open) {
  const align = (/** @type {number} */ column) =>
    numeric[column] ? "number" : columns[column] === "verdict" && "verdict";
  const head = columns.map((title, column) =>
    h("th", { scope: "col", class: align(column) }, title.replaceAll("_", " ")),
  );
  const body = rows.slice(0, mostRows(columns)).map((row) => {
    const cells = row.map(({ text, link }, column) => {
      const content = link
        ? [button(text, () => open?.(link, row), { class: "small" })]
        : columns[column] === "note"
          ? rich(text)
          : [text];
      return h(
        "td",
        {
          class:
            align(column) || (WRAPPED.includes(columns[column]) ? "wrapped" : text.length > 40 && "long"),
        },
        ...content,
      );
    });
    return h("tr", { class: row[0]?.text === "" ? "continued" : undefined }, ...cells);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...body));
}
