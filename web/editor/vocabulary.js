// A searchable list of the words that a text can use. Choosing one puts it in the text.

import { button, byId, fill, h, onClick, rich, setText } from "../core/dom.js";
import { takes_a_name } from "../generated/wasm.js";
import { addToBehaviours, recipeButtons } from "./recipes.js";

const TITLES = { plan: "Senses and actions", behaviours: "Words for behaviours", world: "Words for worlds" };

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountVocabulary(app, field) {
  const [dialog, search] = [byId("words-dialog", "dialog"), byId("words-search", "input")];
  const insert = (/** @type {string} */ name) => {
    dialog.close();
    const { value, selectionStart: start, selectionEnd: end } = field.textarea;
    const [before, after] = [value[start - 1], value[end]].map((next) =>
      /[^\s()]/.test(next ?? "") ? " " : "",
    );
    field.replace(start, end, before + name + after);
  };
  const render = () => {
    const terms = search.value.toLowerCase().split(" ");
    const words = app.session
      .words(app.editing.key)
      .filter(({ name, kind, help }) =>
        terms.every((term) => `${name} ${kind} ${help}`.toLowerCase().includes(term)),
      );
    const { value, selectionStart, selectionEnd, readOnly } = field.textarea;
    const canInsert =
      !readOnly &&
      [selectionStart, selectionEnd].every((caret) => takes_a_name(app.editing.language, value, caret));
    const advice = canInsert
      ? "Choose one to put it at the caret."
      : "To insert one, first click where it goes in the text.";
    const items = words.map(({ name, help }) =>
      h(
        "li",
        {},
        canInsert ? button(h("code", {}, name), () => insert(name), { class: "link" }) : h("code", {}, name),
        h("span", {}, ...rich(help)),
      ),
    );
    fill(byId("words-list"), items);
    setText(byId("words-count"), words.length > 0 ? `${words.length} found. ${advice}` : "Nothing matches.");
  };
  search.addEventListener("input", render);
  onClick("words", () => {
    const hasRecipes = app.editing.language === "behaviours" && !field.textarea.readOnly;
    const addRecipe = (/** @type {string} */ text) => {
      dialog.close();
      addToBehaviours(app, field, text);
    };
    const recipes = hasRecipes ? recipeButtons(app, addRecipe) : [];
    fill(byId("words-recipes"), recipes.length > 0 ? ["Add a recipe:", ...recipes] : []);
    setText(byId("words-title"), TITLES[app.editing.language]);
    render();
    dialog.showModal();
    search.focus();
  });
}
