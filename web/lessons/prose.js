// A lesson's text as DOM.

import { button, h } from "../core/dom.js";

/**
 * @param {import("../generated/wasm.js").Step} step
 * @param {(link: string) => void} open What a link to a scenario does.
 * @param {(prediction: import("../generated/wasm.js").Prediction, index: number) => Node} ask Draws a prediction.
 */
export function stepView({ body, predictions }, open, ask) {
  const asked = predictions.map(ask);
  return body.map((node) => (node.tag === "prediction" ? asked.shift() : proseView(node, open)));
}

/**
 * Rust gives only a fixed few tags, and no attributes.
 * @param {import("../generated/wasm.js").Prose} node
 * @param {(link: string) => void} open
 * @returns {Node | string}
 */
function proseView({ tag, text, children }, open) {
  const content = children.map((child) => proseView(child, open));
  if (tag === "text" || tag === "task") return tag === "text" ? text : "";
  if (tag === "code") return h("code", { translate: "no" }, text);
  if (tag === "scenario") return button(content, () => open(text), { class: "do" });
  const element = h(/** @type {"p"} */ (tag), { translate: tag === "pre" && "no" }, ...content);
  return tag === "table"
    ? h("div", { class: "table", tabindex: 0, role: "group", "aria-label": "Table" }, element)
    : element;
}
