// What the World tab shows for a world that is written in Rust: its rules in brief, and ways to one that can be changed.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h } from "../core/dom.js";
import { library } from "../core/library.js";
import { startAfresh } from "../work/desk.js";

/** @param {import("../core/app.js").App} app */
export function showSketch(app) {
  const { title, sketch } = app.world;
  const [nearest, blank] = [sketch?.nearest, CONSTANTS.blank].map((name) =>
    library().find((it) => it.name === name),
  );
  if (!sketch || !nearest || !blank || byId("sketch").dataset.title === title) return;
  byId("sketch").dataset.title = title;
  fill(byId("sketch"), [
    h("h3", {}, title),
    h("ul", {}, ...sketch.rules.map((rule) => h("li", {}, rule))),
    h(
      "p",
      {},
      `These rules are a study's, so they are fixed. The nearest world that you can rewrite is ${nearest.title}.`,
    ),
    h(
      "div",
      { class: "row wrap" },
      button(`Open a copy of ${nearest.title}`, () => openWorld(app, nearest.presets[0].link), {
        class: "small primary",
      }),
      button("New world", () => openWorld(app, blank.presets[0].link), { class: "small" }),
    ),
  ]);
}

/**
 * @param {import("../core/app.js").App} app
 * @param {string} link
 */
function openWorld(app, link) {
  startAfresh(app, link);
  app.edit(app.textOf("world").key);
}
