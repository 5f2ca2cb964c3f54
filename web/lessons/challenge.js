// A challenge's goals, its Check and its hints.

import { button, fill, h, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { whole } from "../core/words.js";
import { watch } from "../work/desk.js";
import { progressOf, record } from "../work/progress.js";
import { mountAttempts } from "./attempt.js";

/** @import { App } from "../core/app.js" */
/** @import { ChallengeView, GoalScore, GoalView, Score } from "../generated/wasm.js" */
/** @import { Lesson } from "../work/progress.js" */

/**
 * Returns what draws a challenge.
 * @param {App} app
 */
export function mountChallenge(app) {
  const beginAttempt = mountAttempts(app, "check");

  return (/** @type {Lesson} */ lesson, /** @type {ChallengeView} */ challenge) => {
    const { attempt, pool, progress } = beginAttempt(lesson);
    const goals = h("ol", { class: "goals" });
    const showGoals = (/** @type {Score | undefined} */ score) =>
      fill(
        goals,
        challenge.goals.map((goal, index) =>
          goalView(goal, score?.goals[index], (link) =>
            watch(app, link, `a seed that fails “${goal.text}”`, lesson),
          ),
        ),
      );

    const check = () => {
      showGoals(undefined);
      attempt.begin();
      try {
        const task = app.work.session.check(lesson.source);
        pool.run(task, () => {
          const [score, ignored] = [task.score(), task.ignored()];
          if (!score) return;
          task.free();
          fill(progress, []);
          showGoals(score);
          if (!score.is_marginal)
            record(lesson, { best: Math.max(score.percent, progressOf(lesson).best ?? 0) });
          const isVoid = score.goals.some(({ is_met }, index) => !is_met && challenge.goals[index].required);
          const verdict =
            score.percent === 100 ? " Every goal is met." : isVoid ? " A required goal is missed." : "";
          const aside =
            ignored.length > 0
              ? ` This challenge sets its own \`${ignored.join("`, `")}\`, so yours did not count.`
              : "";
          const doubt =
            " This mark is marginal: a goal is too close to call, so other seeds could change it. Aim for more room.";
          attempt.say(
            `Score: ${score.percent}%.${score.is_marginal ? doubt : verdict}${aside} ${score.faults ?? ""}`.trim(),
            score.percent === 100 && !score.is_marginal,
          );
        });
      } catch (error) {
        attempt.say(`This cannot be checked. ${complaint(error)}`);
      }
    };

    showGoals(undefined);
    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row wrap" },
        button("Check", attempt.ofWork("check", check), { class: "primary" }),
        attempt.handInButton(),
      ),
      progress,
      attempt.outcome,
      attempt.staleness,
      goals,
      h(
        "p",
        { class: "note" },
        ...rich(
          `${attempt.terms()} Check runs ${challenge.trials} seeds, and up to ${whole(challenge.most_trials)} where a goal is close.`,
        ),
      ),
      hintsView(lesson, challenge.hints),
    );
  };
}

/**
 * @param {GoalView} goal
 * @param {GoalScore | undefined} score
 * @param {(link: string) => void} watchSeed
 */
function goalView({ text, rule, worth, required }, score, watchSeed) {
  const failing = !(score?.is_met && score.is_settled) && score?.failing;
  const kind = score?.is_settled ? (score.is_met ? "badge good" : "badge bad") : "badge";
  const word = `${score?.is_met ? "met" : "not met"}${score?.is_settled ? "" : ", but marginal"}`;
  return h(
    "li",
    {},
    h("strong", {}, ...rich(text)),
    score && h("span", { class: kind }, word),
    h(
      "p",
      { class: "note" },
      ...rich(`${required ? "Required: " : ""}${rule}.${worth > 0 ? ` Worth ${Math.round(worth)}%.` : ""}`),
    ),
    score &&
      h(
        "p",
        {},
        `${score.text} `,
        failing && button("Watch a failing seed", () => watchSeed(failing), { class: "link" }),
      ),
  );
}

/**
 * @param {Lesson} lesson
 * @param {string[]} hints
 */
function hintsView(lesson, hints) {
  const list = h("div", { class: "stack", role: "status" });
  const reveal = (/** @type {number} */ count) => {
    for (const hint of hints.slice(list.children.length, count))
      list.append(h("p", { class: "callout" }, ...rich(hint)));
    more.textContent = `Show hint ${list.children.length + 1} of ${hints.length}`;
    more.hidden = list.children.length === hints.length;
  };
  const revealNext = () => {
    reveal(list.children.length + 1);
    record(lesson, { hints: list.children.length });
  };
  const more = button("", revealNext, { class: "small" });
  reveal(progressOf(lesson).hints);
  return h("div", { class: "stack" }, list, h("div", {}, more));
}
