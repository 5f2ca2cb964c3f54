// The open lesson, one step at a time, beside the world.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, onClick, rich, setText } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { read_link, Session } from "../generated/wasm.js";
import { closeLesson, restartWork, watch } from "../work/desk.js";
import { progressOf, record } from "../work/progress.js";
import { mountChallenge } from "./challenge.js";
import { tickOffDeeds } from "./deeds.js";
import { point } from "./pointing.js";
import { hasPredicted, predictionView, verdicts } from "./predictions.js";
import { stepView } from "./prose.js";
import { mountSparring } from "./sparring.js";

/** @import { Lesson } from "../work/progress.js" */

/**
 * @param {import("../core/app.js").App} app
 * @param {(source: string) => void} begin
 */
export function mountLesson(app, begin) {
  const [body, foot] = [byId("lesson-body"), byId("lesson-foot")];
  const challengeView = mountChallenge(app);
  const sparringView = mountSparring(app);
  const course = [...CONSTANTS.lessons, ...CONSTANTS.challenges];
  let checkDeeds = () => {};
  app.on(["slow", "changed"], () => app.shown.lesson && checkDeeds());

  /**
   * A button keeps what is the student's own. Where it cannot, it is only viewed.
   * @param {Lesson} lesson
   * @param {string} target
   */
  const press = (lesson, target) => {
    const { link, overrules, keeps_text } = app.work.session.press(lesson.source, target);
    const { world, is_moment } = read_link(link);
    if (overrules || world !== app.worldOf(app.work).name)
      return watch(app, link, "the lesson's example", lesson);
    app.work.isRunning = !is_moment;
    restartWork(app, link);
    if (!keeps_text) return;
    const plain = () => {
      const start = new Session(lesson.link, []);
      watch(app, start.press(lesson.source, target).link, "the lesson's example", lesson);
      start.free();
    };
    const hasBehaviours = app.world.texts.some(
      (it) => it.language === "behaviours" && app.session.text(it.key).text,
    );
    const [yours, its] = hasBehaviours ? ["Your own texts are", "texts"] : ["Your edited plan is", "plan"];
    notify(`${yours} still running.`, { action: [`View it with the lesson's ${its}`, plain] });
  };

  /** @param {Lesson} lesson */
  const startOver = (lesson) => {
    const before = app.work.session.fragment({});
    if (before !== lesson.link) app.work.keepCopy("before Start over");
    app.work.isRunning = false;
    restartWork(app, lesson.link);
    const bringBack = () => app.work.lesson?.id === lesson.id && restartWork(app, before);
    if (before !== lesson.link)
      notify("What you had is kept under Open.", { action: ["Bring it back", bringBack] });
  };

  /**
   * @param {Lesson} lesson
   * @param {number} index
   */
  const render = (lesson, index) => {
    const { steps, challenge, tournament } = lesson;
    const isLast = index === steps.length - 1;
    const go = (/** @type {number} */ to) => () => {
      render(lesson, to);
      body.focus();
    };
    const next = button("Next", go(index + 1), { class: "primary" });
    const following = course.includes(lesson.id) && course[course.indexOf(lesson.id) + 1];
    if (index > 0 || progressOf(lesson).step > 0)
      record(lesson, { step: index, ...(isLast && !lesson.admission && { done: true }) });

    const step = steps[index];
    const allowNext = () => {
      next.disabled = !hasPredicted(lesson, index);
    };
    allowNext();
    fill(body, [
      step.title && h("h3", {}, ...rich(step.title)),
      ...(isLast ? verdicts(lesson) : []),
      ...stepView(step, {
        press: (target) => press(lesson, target),
        point: (pointer) => point(app, pointer),
        ask: (_, number) => predictionView(lesson, index, number, allowNext),
      }),
      isLast && challenge && challengeView(lesson, challenge),
      isLast && tournament && sparringView(lesson, tournament),
    ]);
    checkDeeds = () => tickOffDeeds(app, lesson, index, body);
    checkDeeds();
    body.scrollTop = 0;
    fill(foot, [
      index > 0 && button("Back", go(index - 1)),
      h("span", { class: "note spacer" }, steps.length > 1 && `${index + 1} of ${steps.length}`),
      button("Start over", () => startOver(lesson), { class: "quiet small" }),
      isLast
        ? following &&
          button(challenge ? "Next challenge" : "Next lesson", () => begin(following), {
            class: challenge ? "small" : "primary",
          })
        : next,
    ]);
  };

  app.on("lesson", () => {
    const { lesson } = app.shown;
    byId("lesson").hidden = !lesson;
    document.body.classList.toggle("in-lesson", Boolean(lesson));
    if (!lesson) return;
    const { step, done } = progressOf(lesson);
    setText(byId("lesson-title"), lesson.title);
    render(lesson, done || !lesson.steps[step] ? 0 : step);
  });
  onClick("lesson-close", () => {
    closeLesson(app);
    byId("run").focus();
  });
}
