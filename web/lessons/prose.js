// A lesson's text as DOM.

import { button, h, styled } from "../core/dom.js";
import { scrolling } from "../core/table.js";
import { copy } from "../sharing/transfer.js";

/** @import { Pointer, Prediction, Prose, Step } from "../generated/wasm.js" */

/**
 * @typedef {object} Hooks
 * @property {(link: string) => void} press What a link to a scenario does.
 * @property {(pointer: Pointer) => void} point
 * @property {(prediction: Prediction, index: number) => Node} ask Draws a prediction.
 */

/**
 * @param {Step} step
 * @param {Hooks} hooks
 */
export function stepView({ body, predictions }, hooks) {
  const asked = predictions.map(hooks.ask);
  return body.map((node) => (node.tag === "prediction" ? asked.shift() : proseView(node, hooks)));
}

/**
 * Rust gives only a fixed few tags, and no attributes.
 * @param {Prose} node
 * @param {Hooks} hooks
 * @returns {Node | string}
 */
function proseView({ tag, text, children, pointer }, hooks) {
  const content = children.map((child) => proseView(child, hooks));
  if (tag === "text") return text;
  if (tag === "task") return "";
  if (tag === "code") return h("code", { translate: "no" }, text);
  if (tag === "scenario") return button(content, () => hooks.press(text), { class: "do" });
  if (pointer)
    return button(content, () => hooks.point(pointer), { class: "link pointer", title: "Show me" });
  if (tag === "deed")
    return h(
      "span",
      { class: "deed", "data-deed": text },
      h("span", { class: "tick", role: "img", "aria-label": "To do:" }),
      ...content,
    );
  if (tag === "pre") return codeView(h("pre", {}, ...content).textContent ?? "");
  const element = h(/** @type {"p"} */ (tag), {}, ...content);
  return tag === "table" ? scrolling(element) : element;
}

/**
 * Indentation has meaning, so a line that wraps hangs under its own start.
 * @param {string} code
 */
function codeView(code) {
  const lines = code
    .split(/(?<=\n)/)
    .map((line) => styled(h("span", {}, line), { indent: `${line.search(/[^ ]|$/) + 2}ch` }));
  return h(
    "div",
    { class: "listing" },
    h("pre", { translate: "no" }, ...lines),
    button("Copy", () => copy("Code", code), { class: "quiet small" }),
  );
}
