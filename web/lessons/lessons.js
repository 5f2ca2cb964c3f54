// The Lessons view: the course for students, and the instructor's tools.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, onClick } from "../core/dom.js";
import { tabs } from "../core/tabs.js";
import { when } from "../core/words.js";
import { openLesson } from "../work/desk.js";
import { otherLessons, progressOf, readLesson, record } from "../work/progress.js";
import { mountAuthor } from "./author.js";
import { mountLeague } from "./league.js";
import { mountLesson } from "./lesson.js";
import { mountMarking } from "./marking.js";

/**
 * Returns the way to open a lesson file.
 * @param {import("../core/app.js").App} app
 */
export function mountLessons(app) {
  const { lessons, challenges, tournaments } = CONSTANTS;
  const panels = tabs(
    "lessons-tabs",
    { course: "Course", author: "Write a lesson", marking: "Mark a class", league: "Run a tournament" },
    () => render(),
  );

  const begin = (/** @type {string} */ source) => {
    openLesson(app, source);
    byId("lesson-body").focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  mountLesson(app, begin);
  onClick("first-lesson", () => begin(lessons[0]));
  const author = mountAuthor(app, begin);
  const refreshMarking = mountMarking(app);
  const refreshLeague = mountLeague(app);

  /**
   * @param {string} source
   * @param {string} number
   */
  const card = (source, number, aside = "") => {
    const lesson = readLesson(source);
    const { title, summary } = lesson;
    const { best, beaten, done, work } = progressOf(lesson);
    const score = best === undefined ? beaten !== undefined && `beat ${beaten}` : `best ${best}%`;
    const badge = score || (done ? "done" : work && lesson.admission && "begun");
    const label = [
      h("span", { class: "number" }, number),
      h("strong", {}, title),
      badge && h("span", { class: done || best === 100 ? "badge good" : "badge" }, badge),
      h("span", { class: "note" }, summary, aside),
    ];
    return h(
      "li",
      {},
      button(label, () => begin(source), { class: "card tile" }),
    );
  };
  const render = () => {
    if (app.view !== "lessons") return;
    if (panels.current() === "author") return author.refresh();
    if (panels.current() === "marking") return refreshMarking();
    if (panels.current() === "league") return refreshLeague();
    const numbered = (/** @type {string} */ name, /** @type {number} */ index) =>
      card(name, String(index + 1));
    const others = otherLessons().map(({ source, saved }) =>
      card(source, "•", ` Last opened ${when(saved)}.`),
    );
    fill(byId("course"), [
      others.length > 0 && h("h2", {}, "From links and files"),
      others.length > 0 && h("ol", { class: "tiles" }, ...others),
      h("h2", {}, "Lessons"),
      h("p", { class: "note" }, "About five minutes each. Predict, change something, then see why."),
      h("ol", { class: "tiles" }, ...lessons.map(numbered)),
      h("h2", {}, "Challenges"),
      h("p", { class: "note" }, "Each checks itself over many seeds. Hand in your answer as a link."),
      h("ol", { class: "tiles" }, ...challenges.map(numbered)),
      h("h2", {}, "Tournament"),
      h("p", { class: "note" }, "Your entry plays everyone else's. Spar first, then hand it in as a link."),
      h("ol", { class: "tiles" }, ...tournaments.map((name) => card(name, "•"))),
    ]);
  };
  app.on(["view", "forgotten"], render);

  /** A lesson with mistakes opens where they can be mended. */
  return (/** @type {string} */ text) => {
    if (author.load(text)) {
      record(readLesson(text), {});
      return begin(text);
    }
    app.show("lessons");
    panels.choose("author");
  };
}
