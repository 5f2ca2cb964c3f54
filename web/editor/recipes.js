// Ways to begin: an example in the empty behaviours, recipes to insert, and a stub for a name that the plan lacks.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h } from "../core/dom.js";
import { highlight } from "../generated/wasm.js";

/** @import { App } from "../core/app.js" */
/** @import { TextField } from "./text-field.js" */

/**
 * Adds to the end of the species' behaviours, and shows them. Returns where the addition ends.
 * @param {App} app
 * @param {TextField} field
 * @param {string} addition
 */
export function addToBehaviours(app, field, addition) {
  app.edit(app.textOf("behaviours").key);
  const { value } = field.textarea;
  const end = value.trimEnd().length;
  const part = `${end > 0 ? "\n\n" : ""}${addition.trimEnd()}`;
  field.replace(end, value.length, `${part}\n`, end > 0 ? undefined : 0);
  return end + part.length;
}

/**
 * Each recipe after the example whose names are free.
 * @param {App} app
 * @param {(text: string) => void} insert
 */
export const recipeButtons = (app, insert) =>
  app.session
    .recipes(app.species)
    .slice(1)
    .filter(({ fits }) => fits)
    .map(({ title, text }) => button(title, () => insert(text), { class: "small", title: text }));

/**
 * Returns the way to bring it up to date.
 * @param {App} app
 * @param {TextField} field
 */
export function mountStarter(app, field) {
  const starter = byId("starter");
  const insert = (/** @type {string} */ text) => addToBehaviours(app, field, text);
  let builtFor = "";
  return () => {
    const { textarea } = field;
    starter.hidden = app.editing.language !== "behaviours" || textarea.value !== "" || textarea.readOnly;
    textarea.placeholder = starter.hidden ? "" : "Type here, or start from one below.";
    if (starter.hidden) return;
    const recipes = app.session.recipes(app.species);
    if (builtFor === JSON.stringify(recipes)) return;
    builtFor = JSON.stringify(recipes);
    const [example] = recipes;
    fill(starter, [
      h(
        "div",
        { class: "row wrap" },
        button("Use this example", () => insert(example.text), { class: "small primary" }),
        ...recipeButtons(app, insert),
      ),
      h("pre", { translate: "no" }, ...coloured(example.text)),
    ]);
  };
}

/** @param {string} text */
function coloured(text) {
  const [tokens, parts] = [highlight("behaviours", text), /** @type {(string | HTMLElement)[]} */ ([])];
  for (let at = 0; at < tokens.length; at += 3) {
    const [start, end, kind] = tokens.subarray(at, at + 3);
    const token = h("span", { class: `is-${CONSTANTS.token_classes[kind]}` }, text.slice(start, end));
    parts.push(text.slice(tokens[at - 2] ?? 0, start), token);
  }
  return parts;
}
