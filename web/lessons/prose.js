// A lesson's text as DOM.

import { button, h } from "../core/dom.js";

/**
 * Rust gives only a fixed few tags, and no attributes.
 * @param {import("../generated/wasm.js").Prose} node
 * @param {(link: string) => void} open What a link to a scenario does.
 * @returns {Node | string}
 */
export function proseView({ tag, text, children }, open) {
  const content = children.map((child) => proseView(child, open));
  if (tag === "text" || tag === "task") return tag === "text" ? text : "";
  if (tag === "code") return h("code", {}, text);
  if (tag === "scenario") return button(content, () => open(text), { class: "do" });
  return h(/** @type {"p"} */ (tag), {}, ...content);
}
