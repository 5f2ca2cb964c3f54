// The Lessons view: the course for students, and the instructor's two tools.

import { button, byId, fill, h, onClick } from "../core/dom.js";
import { tabs } from "../core/tabs.js";
import { constants, link_of_lesson, read_lesson } from "../generated/wasm.js";
import { mountAuthor } from "./author.js";
import { mountLesson } from "./lesson.js";
import { mountMarking } from "./marking.js";
import { progressOf } from "./progress.js";

/**
 * Returns the way to open a lesson file.
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountLessons(app, runner) {
  const { lessons, challenges } = constants();
  const panels = tabs(
    "lessons-tabs",
    { course: "Course", author: "Write a lesson", marking: "Mark a class" },
    () => render(),
  );

  /** A built-in challenge goes on from where the student left it. */
  const begin = (/** @type {string} */ source) => {
    const attempt = challenges.includes(source) && progressOf(read_lesson(source).title).attempt;
    app.open(attempt || link_of_lesson(source, ""));
    byId("lesson-body").focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  mountLesson(app, runner, begin);
  onClick("first-lesson", () => begin(lessons[0]));
  const author = mountAuthor(app, begin);
  const marking = mountMarking(app, author);

  const card = (/** @type {string} */ name, /** @type {number} */ index) => {
    const { title, summary } = read_lesson(name);
    const { best, done } = progressOf(title);
    const badge = best === undefined ? done && "done" : `best ${best}%`;
    const label = [
      h("span", { class: "number" }, String(index + 1)),
      h("strong", {}, title),
      badge && h("span", { class: done || best === 100 ? "badge good" : "badge" }, badge),
      h("span", { class: "note" }, summary),
    ];
    return h(
      "li",
      {},
      button(label, () => begin(name), { class: "card tile" }),
    );
  };
  const render = () => {
    if (app.view !== "lessons") return;
    if (panels.current() === "author") return author.refresh();
    if (panels.current() === "marking") return marking.refresh();
    fill(byId("course"), [
      h("h2", {}, "Lessons"),
      h("p", { class: "note" }, "About five minutes each. Predict, change something, then see why."),
      h("ol", { class: "tiles" }, ...lessons.map(card)),
      h("h2", {}, "Challenges"),
      h("p", { class: "note" }, "Each checks itself over many seeds. Hand in your answer as a link."),
      h("ol", { class: "tiles" }, ...challenges.map(card)),
    ]);
  };
  app.on(["view", "forgotten"], render);

  /** A lesson with mistakes opens where they can be mended. */
  return (/** @type {string} */ text) => {
    if (author.load(text)) return begin(text);
    app.show("lessons");
    panels.choose("author");
  };
}
