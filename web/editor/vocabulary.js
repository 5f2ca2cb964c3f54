// A searchable list of the world's senses and actions. Choosing one puts it in the plan.

import { button, byId, fill, h, onClick, rich, setText } from "../core/dom.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountVocabulary(app, field) {
  const [dialog, search] = [byId("words-dialog", "dialog"), byId("words-search", "input")];
  const insert = (/** @type {string} */ name) => {
    dialog.close();
    field.replace(field.textarea.selectionStart, field.textarea.selectionEnd, name);
  };
  const render = () => {
    const terms = search.value.toLowerCase().split(" ");
    const words = app.world.words.filter(({ name, kind, help }) =>
      terms.every((term) => `${name} ${kind} ${help}`.toLowerCase().includes(term)),
    );
    const items = words.map(({ name, help }) =>
      h(
        "li",
        {},
        button(h("code", {}, name), () => insert(name), { class: "link" }),
        h("span", {}, ...rich(help)),
      ),
    );
    fill(byId("words-list"), items);
    setText(
      byId("words-count"),
      words.length > 0 ? `${words.length} found. Choose one to put it at the caret.` : "Nothing matches.",
    );
  };
  search.addEventListener("input", render);
  onClick("words", () => {
    render();
    dialog.showModal();
    search.focus();
  });
}
