// Rust's tables and text as HTML.

import { button, fill, h, rich, setText } from "./dom.js";
import { whole } from "./words.js";

/** @import { ShownBlock, ShownCell, ShownTable } from "../generated/wasm.js" */
/** @typedef {(link: string, row: ShownCell[]) => void} Opener What a cell's link does. */

const WRAPPED = ["student", "note", "condition", "against"];
/** More would hold up the page while they are laid out. */
const CELLS_ON_A_PAGE = 1500;
/** @type {Map<string, number>} The first row on show, by a table's name. It outlasts each redrawing. */
const firstRows = new Map();
/** @type {WeakMap<Element, (isWhole: boolean) => void>} */
const redrawings = new WeakMap();

/** For when there are new results. */
export const turnTablesBack = () => firstRows.clear();
export const turnTableBack = (/** @type {string} */ name) => firstRows.delete(name);

for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    for (const frame of document.querySelectorAll(".table")) redrawings.get(frame)?.(type === "beforeprint");
  });
}

/**
 * A report's table or paragraph.
 * @param {ShownBlock} block
 * @param {string} name
 * @param {Opener} [open]
 */
export function blockView({ kind, value }, name, open) {
  return kind === "table" ? tableView(value, name, open) : h("p", {}, ...rich(String(value)));
}

/**
 * Lets a table scroll sideways on a narrow screen.
 * @param {HTMLElement | undefined} table
 * @param {string} [name]
 */
export const scrolling = (table, name) =>
  h(
    "div",
    {
      class: "table",
      tabindex: 0,
      role: "group",
      "aria-label": name ? `Table: ${name.replaceAll("`", "")}` : "Table",
    },
    table,
  );

/**
 * A long one is shown a page at a time.
 * @param {ShownTable} table
 * @param {string} name
 * @param {Opener} [open]
 */
export function tableView(table, name, open) {
  const { length } = table.rows;
  const size = 10 * Math.ceil(CELLS_ON_A_PAGE / 10 / Math.max(table.columns.length, 15));
  if (length <= size) return scrolling(bareTable(table, open), name);
  const frame = scrolling(undefined, name);
  const extent = h("span", { class: "note" });
  const first = () => Math.min(firstRows.get(name) ?? 0, size * Math.floor((length - 1) / size));
  const draw = (isWhole = false) => {
    const rows = isWhole ? table.rows : table.rows.slice(first(), first() + size);
    fill(frame, [bareTable({ ...table, rows }, open)]);
    setText(extent, `Rows ${whole(first() + 1)} to ${whole(first() + rows.length)} of ${whole(length)}`);
    back.setAttribute("aria-disabled", String(first() === 0));
    onward.setAttribute("aria-disabled", String(first() + size >= length));
  };
  const turn = (/** @type {number} */ pages) => {
    const wanted = first() + pages * size;
    if (wanted < 0 || wanted >= length) return;
    firstRows.set(name, wanted);
    draw();
    frame.querySelector("tr")?.scrollIntoView({ block: "nearest" });
  };
  const back = button("Earlier rows", () => turn(-1), { class: "small" });
  const onward = button("Later rows", () => turn(1), { class: "small" });
  redrawings.set(frame, draw);
  draw();
  return h("div", {}, frame, h("div", { class: "row wrap pager" }, back, onward, extent));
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
  const body = rows.map((row) => {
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
            align(column) ||
            (WRAPPED.includes(columns[column]) && /\s|.{20}/.test(text)
              ? "wrapped"
              : text.length > 40 && "long"),
        },
        ...content,
      );
    });
    return h("tr", { class: row[0]?.text === "" ? "continued" : undefined }, ...cells);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...body));
}
