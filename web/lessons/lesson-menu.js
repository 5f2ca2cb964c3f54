// An instructor's menu of the lessons that have a challenge, or of those that have a tournament.

import { CONSTANTS } from "../core/constants.js";
import { fill, h, option } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { when } from "../core/words.js";
import { read_lesson } from "../generated/wasm.js";
import { otherLessons } from "../work/progress.js";
import { written } from "../work/written.js";

/**
 * Each choice is one fixed text, and none is made for the instructor: a wrong one would give wrong marks.
 * @param {import("../core/app.js").App} app
 * @param {HTMLSelectElement} menu
 * @param {"challenge" | "tournament"} kind
 */
export function lessonMenu(app, menu, kind) {
  /** @type {{ source: string, origin: string }[]} */
  const files = [];
  /** @type {Map<string, string>} By the lesson's identity. */
  const sources = new Map();

  const group = (/** @type {string} */ label, /** @type {typeof files} */ lessons) => {
    const options = lessons.flatMap(({ source, origin }) => {
      const lesson = lessonWith(kind, source);
      if (!lesson || sources.has(lesson.id)) return [];
      sources.set(lesson.id, source);
      return option(lesson.id, origin ? `${lesson.title} (${origin})` : lesson.title);
    });
    return options.length > 0 && h("optgroup", { label }, ...options);
  };
  const refresh = (chosen = menu.value) => {
    sources.clear();
    fill(menu, [
      option("", "Choose…"),
      group(
        "Built in",
        CONSTANTS[`${kind}s`].map((source) => ({ source, origin: "" })),
      ),
      group("From your files", files),
      group(
        "Written here",
        written().map(({ text, saved }) => ({ source: text, origin: when(saved) })),
      ),
      group(
        "Opened here",
        otherLessons().map(({ source, saved }) => ({ source, origin: when(saved) })),
      ),
    ]);
    menu.value = sources.has(chosen) ? chosen : "";
  };
  app.on("forgotten", () => {
    files.length = 0;
    refresh();
  });
  return {
    refresh: () => refresh(),
    add(/** @type {string} */ origin, /** @type {string} */ source) {
      const { id, [kind]: terms } = read_lesson(source);
      if (!terms) throw new Error(`It has no \`[${kind}]\`.`);
      files.unshift({ source, origin });
      refresh(id);
    },
    chosen() {
      const source = sources.get(menu.value);
      if (!source) throw new Error(`Choose the ${kind}, or open its lesson file.`);
      return source;
    },
  };
}

/**
 * A draft with mistakes has none.
 * @param {"challenge" | "tournament"} kind
 * @param {string} source
 */
function lessonWith(kind, source) {
  try {
    const lesson = read_lesson(source);
    return lesson[kind] && lesson;
  } catch (error) {
    complaint(error);
  }
}
