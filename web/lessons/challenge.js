// A challenge's goals, its Check, its hints and the link to hand in.

import { button, fill, h, rich, whole } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { Pool } from "../experiments/pool.js";
import { copyLink, linkBase } from "../sharing/share.js";
import { keepAsMine, watch } from "../work/desk.js";
import { progressOf, record } from "../work/progress.js";

/** @import { App } from "../core/app.js" */
/** @import { ChallengeView, GoalScore, GoalView, Score } from "../generated/wasm.js" */
/** @import { Lesson } from "../work/progress.js" */

/**
 * Returns what draws a challenge.
 * @param {App} app
 */
export function mountChallenge(app) {
  const progress = h("div", { class: "progress" });
  const pool = new Pool(progress);
  let onChanged = () => {};
  app.on(["crashed", "forgotten"], () => pool.abandon());
  app.on(["changed", "opened"], () => onChanged());

  return (/** @type {Lesson} */ lesson, /** @type {ChallengeView} */ challenge) => {
    pool.abandon();
    fill(progress, []);
    const [goals, outcome, staleness] = [
      h("ol", { class: "goals" }),
      h("div", { role: "status" }),
      h("p", { class: "note" }),
    ];
    const showGoals = (/** @type {Score | undefined} */ score) =>
      fill(
        goals,
        challenge.goals.map((goal, index) =>
          goalView(goal, score?.goals[index], (link) =>
            watch(app, link, `a seed that fails “${goal.text}”`, lesson),
          ),
        ),
      );
    const say = (/** @type {string} */ text, isGood = false) =>
      fill(outcome, [h("p", { class: isGood ? "callout good" : "callout" }, ...rich(text))]);
    const attempt = () => app.work.session.fragment({ part: "conditions" });
    let checked = "";
    onChanged = () =>
      fill(staleness, [
        checked && checked !== attempt() && "You have made changes since this check. ",
        app.viewing && "Check and the link to hand in mean your own work, not what is on show.",
      ]);
    onChanged();

    /** A repair made while watching a failing seed is not in the work, and must not seem to be. */
    const asksWhich = (/** @type {string} */ verb, /** @type {() => void} */ act) => () => {
      if (!app.viewing?.isEdited || app.viewing.lesson?.id !== lesson.id) return act();
      const choose = (/** @type {() => void} */ leave) => () => {
        leave();
        fill(outcome, []);
        act();
      };
      fill(outcome, [
        h("p", { class: "callout" }, "You have edited this viewing, and those edits are not in your work."),
        h(
          "div",
          { class: "row wrap" },
          button(
            `Keep them, and ${verb}`,
            choose(() => keepAsMine(app)),
            { class: "small" },
          ),
          button(
            `Leave them, and ${verb}`,
            choose(() => app.open({})),
            { class: "small" },
          ),
        ),
      ]);
    };

    const check = () => {
      showGoals(undefined);
      checked = attempt();
      onChanged();
      try {
        const task = app.work.session.check(lesson.source);
        fill(outcome, []);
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
          say(
            `Score: ${score.percent}%.${score.is_marginal ? doubt : verdict}${aside} ${score.faults ?? ""}`.trim(),
            score.percent === 100 && !score.is_marginal,
          );
        });
      } catch (error) {
        say(`This cannot be checked. ${complaint(error)}`);
      }
    };

    const handIn = () => {
      try {
        const { session } = app.work;
        copyLink(session.hand_in(lesson.source, linkBase()));
        const [broken] = session.view().broken;
        if (broken)
          say(
            `${broken.startsWith("plan") ? "Your plan has" : "Your behaviours have"} an error, so this link cannot be marked yet.`,
          );
      } catch (error) {
        say(complaint(error));
      }
    };

    showGoals(undefined);
    const names = (/** @type {string[]} */ list) => list.map((name) => `\`${name}\``).join(", ");
    const barred = challenge.barred.length > 0 ? ` You may not use ${names(challenge.barred)}.` : "";
    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row wrap" },
        button("Check", asksWhich("check", check), { class: "primary" }),
        button("Copy link to hand in", asksWhich("copy", handIn)),
      ),
      progress,
      outcome,
      staleness,
      goals,
      h(
        "p",
        { class: "note" },
        ...rich(
          `You may change ${names(challenge.may_change)}.${barred} Check runs ${challenge.trials} seeds, and up to ${whole(challenge.most_trials)} where a goal is close.`,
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
