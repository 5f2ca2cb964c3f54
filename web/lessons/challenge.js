// A challenge's goals, its Check, its hints and the link to hand in.

import { button, fill, h, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { Pool } from "../experiments/pool.js";
import { copyLink, linkBase } from "../sharing/share.js";
import { progressOf, record } from "./progress.js";

/** @import { App } from "../core/app.js" */
/** @import { ChallengeView, GoalScore, GoalView, LessonView, Score } from "../generated/wasm.js" */

/**
 * Returns what draws a challenge.
 * @param {App} app
 */
export function mountChallenge(app) {
  const progress = h("div", { class: "progress" });
  const pool = new Pool(progress);
  let onChanged = () => {};
  app.on("crashed", () => pool.abandon());
  app.on(["changed", "opened"], () => onChanged());

  return (/** @type {LessonView} */ { title }, /** @type {ChallengeView} */ challenge) => {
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
        challenge.goals.map((goal, index) => goalView(app, goal, score?.goals[index])),
      );
    const say = (/** @type {string} */ text, isGood = false) =>
      fill(outcome, [h("p", { class: isGood ? "callout good" : "callout" }, ...rich(text))]);
    const attempt = () => app.session.fragment({}).replace(/&seed=\d+/, "");
    let checked = "";
    onChanged = () =>
      fill(staleness, [checked && checked !== attempt() && "You have made changes since this check."]);

    const check = () => {
      app.flush();
      showGoals(undefined);
      checked = attempt();
      onChanged();
      try {
        const work = app.session.check(app.lesson ?? "");
        fill(outcome, []);
        pool.run(work, () => {
          const [done, all] = work.progress();
          if (pool.isBusy || done < all) return;
          const [score, ignored] = [work.score(), work.ignored()];
          work.free();
          fill(progress, []);
          showGoals(score);
          record(title, { best: Math.max(score.percent, progressOf(title).best ?? 0) });
          const isVoid = score.goals.some(({ is_met }, index) => !is_met && challenge.goals[index].required);
          const verdict =
            score.percent === 100 ? " Every goal is met." : isVoid ? " A required goal is missed." : "";
          const aside =
            ignored.length > 0
              ? ` Your changes to \`${ignored.join("`, `")}\` are not allowed here, and were ignored.`
              : "";
          say(`Score: ${score.percent}%.${verdict}${aside}`, score.percent === 100);
        });
      } catch (error) {
        say(`This cannot be checked. ${complaint(error)}`);
      }
    };

    const handIn = () => {
      app.flush();
      try {
        // The instructor marks from their own copy, so a lesson's whole text need not travel back.
        const lesson = app.lesson?.includes("\n") ? undefined : app.lesson;
        copyLink(app.session.address(linkBase(), { lesson }));
        if (app.texts.some((_, species) => app.session.has_draft(species)))
          say("Your plan has an error, so this link cannot be marked yet.");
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
        button("Check", check, { class: "primary" }),
        button("Copy link to hand in", handIn),
      ),
      progress,
      outcome,
      staleness,
      goals,
      h(
        "p",
        { class: "note" },
        ...rich(
          `You may change ${names(challenge.may_change)}.${barred} Check runs ${challenge.trials} seeds.`,
        ),
      ),
      hintsView(title, challenge.hints),
    );
  };
}

/**
 * @param {App} app
 * @param {GoalView} goal
 * @param {GoalScore | undefined} score
 */
function goalView(app, { text, rule, worth, required }, score) {
  const failing = !score?.is_met && score?.failing;
  return h(
    "li",
    {},
    h("strong", {}, ...rich(text)),
    score &&
      h("span", { class: score.is_met ? "badge good" : "badge bad" }, score.is_met ? "met" : "not met"),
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
        failing &&
          button("Watch a failing seed", () => app.open(failing, { keepLesson: true }), { class: "link" }),
      ),
  );
}

/**
 * @param {string} title
 * @param {string[]} hints
 */
function hintsView(title, hints) {
  const list = h("div", { class: "stack", role: "status" });
  const reveal = (/** @type {number} */ count) => {
    for (const hint of hints.slice(list.children.length, count))
      list.append(h("p", { class: "callout" }, ...rich(hint)));
    more.textContent = `Show hint ${list.children.length + 1} of ${hints.length}`;
    more.hidden = list.children.length === hints.length;
  };
  const revealNext = () => {
    reveal(list.children.length + 1);
    record(title, { hints: list.children.length });
  };
  const more = button("", revealNext, { class: "small" });
  reveal(progressOf(title).hints);
  return h("div", { class: "stack" }, list, h("div", {}, more));
}
