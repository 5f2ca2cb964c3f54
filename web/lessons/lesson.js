// The open lesson, one step at a time, beside the world.

import { button, byId, fill, h, onClick, rich, setText } from "../core/dom.js";
import { constants, read_lesson } from "../generated/wasm.js";
import { mountChallenge } from "./challenge.js";
import { progressOf, record } from "./progress.js";
import { proseView } from "./prose.js";

/** @import { LessonView, Step } from "../generated/wasm.js" */

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {(source: string) => void} begin
 */
export function mountLesson(app, runner, begin) {
  const [body, foot] = [byId("lesson-body"), byId("lesson-foot")];
  const challengeView = mountChallenge(app);
  const { lessons, challenges } = constants();
  const course = [...lessons, ...challenges];
  /** @type {string | undefined} */
  let shown;

  const play = (/** @type {string} */ link) => {
    app.open(link, { keepLesson: true });
    runner.setRunning(!app.opened?.is_moment);
  };

  /**
   * @param {LessonView} lesson
   * @param {number} index
   */
  const render = (lesson, index) => {
    const { title, steps, challenge } = lesson;
    const isLast = index === steps.length - 1;
    const go = (/** @type {number} */ to) => () => {
      render(lesson, to);
      body.focus();
    };
    const next = button("Next", go(index + 1), { class: "primary" });
    const following = course.includes(shown ?? "") && course[course.indexOf(shown ?? "") + 1];
    if (index > 0 || progressOf(title).step > 0)
      record(title, { step: index, ...(isLast && !challenge && { done: true }) });

    const step = steps[index];
    next.disabled = step.choices.length > 0 && !(index in progressOf(title).predictions);
    const predict = (/** @type {number} */ choice) => {
      record(title, { predictions: { ...progressOf(title).predictions, [index]: choice } });
      next.disabled = false;
    };
    fill(body, [
      step.title && h("h3", {}, ...rich(step.title)),
      ...(isLast
        ? steps.map((earlier, at) => at < index && verdict(earlier, progressOf(title).predictions[at]))
        : []),
      ...step.body.map((node) => proseView(node, play)),
      step.choices.length > 0 && choices(step, progressOf(title).predictions[index], predict),
      isLast && challenge && challengeView(lesson, challenge),
    ]);
    body.scrollTop = 0;
    fill(foot, [
      index > 0 && button("Back", go(index - 1)),
      h("span", { class: "note spacer" }, steps.length > 1 && `${index + 1} of ${steps.length}`),
      challenge &&
        button("Start over", () => app.open(lesson.link, { keepLesson: true }), { class: "quiet small" }),
      isLast
        ? following &&
          button(challenge ? "Next challenge" : "Next lesson", () => begin(following), {
            class: challenge ? "small" : "primary",
          })
        : next,
    ]);
  };

  app.on("lesson", () => {
    byId("lesson").hidden = !app.lesson;
    document.body.classList.toggle("in-lesson", Boolean(app.lesson));
    if (app.lesson === shown) return;
    shown = app.lesson;
    const lesson = shown ? read_lesson(shown) : undefined;
    app.permitted = lesson?.challenge?.may_change;
    app.emit("terms");
    if (!lesson) return;
    app.session.set_pinned(false);
    const { step, done } = progressOf(lesson.title);
    setText(byId("lesson-title"), lesson.title);
    render(lesson, done || !lesson.steps[step] ? 0 : step);
  });
  app.on("changed", () => {
    if (app.lesson && challenges.includes(app.lesson)) {
      record(byId("lesson-title").textContent ?? "", {
        attempt: app.session.fragment({ lesson: app.lesson }),
      });
    }
  });
  onClick("lesson-close", () => {
    app.lesson = undefined;
    app.emit("lesson", "changed");
    byId("run").focus();
  });
}

/**
 * @param {Step} step
 * @param {number | undefined} chosen
 * @param {(choice: number) => void} onChoose
 */
function choices({ choices }, chosen, onChoose) {
  const labels = choices.map((text, index) => {
    const radio = h("input", { type: "radio", name: "prediction", checked: index === chosen });
    radio.addEventListener("change", () => onChoose(index));
    return h("label", { class: "choice" }, radio, h("span", {}, ...rich(text)));
  });
  return h("fieldset", { class: "stack" }, h("legend", {}, "Your prediction"), ...labels);
}

/**
 * @param {Step} step
 * @param {number | undefined} chosen
 */
function verdict({ choices, answer }, chosen) {
  if (chosen === undefined || answer === undefined || !choices[chosen]) return undefined;
  const text =
    chosen === answer
      ? `You predicted it: ${choices[answer]}`
      : `You predicted: ${choices[chosen]} What happens: ${choices[answer]}`;
  return h("p", { class: chosen === answer ? "callout good" : "callout" }, ...rich(text));
}
