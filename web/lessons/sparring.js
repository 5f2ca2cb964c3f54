// A tournament as a student sees it: sparring with its opponents or a friend, and the link to hand in.

import { button, fill, h, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { Sparring } from "../generated/wasm.js";
import { watch } from "../work/desk.js";
import { progressOf, record } from "../work/progress.js";
import { mountAttempts } from "./attempt.js";

/** @import { HeadToHead, TournamentView } from "../generated/wasm.js" */
/** @import { Lesson } from "../work/progress.js" */

/**
 * Returns what draws a tournament's last step.
 * @param {import("../core/app.js").App} app
 */
export function mountSparring(app) {
  const beginAttempt = mountAttempts(app, "sparring");

  return (/** @type {Lesson} */ lesson, /** @type {TournamentView} */ { rule, opponents }) => {
    const { attempt, pool, progress } = beginAttempt(lesson);
    const unplayed = () => opponents.map((name) => h("li", {}, h("strong", {}, name)));
    const list = h("ol", { class: "goals" }, ...unplayed());
    const friend = h("input", {
      type: "text",
      autocomplete: "off",
      "aria-label": "A friend's link",
      placeholder: "A friend's link",
    });

    const boutView = (/** @type {HeadToHead} */ { rival, is_won, text, a_win, a_loss }) => {
      const offer = (/** @type {string} */ what, /** @type {string | undefined} */ link) =>
        link &&
        button(`Watch ${what}`, () => watch(app, link, `${what} against ${rival}`, lesson), {
          class: "link",
        });
      const [word, kind] =
        is_won === undefined
          ? ["too close to call", ""]
          : is_won
            ? ["you win", " good"]
            : ["you lose", " bad"];
      return h(
        "li",
        {},
        h("strong", {}, rival),
        h("span", { class: `badge${kind}` }, word),
        h("p", {}, text),
        h("div", { class: "row wrap" }, offer("a win", a_win), offer("a loss", a_loss)),
      );
    };

    const spar = (/** @type {string | undefined} */ link) => {
      pool.abandon();
      attempt.begin();
      fill(list, link === undefined ? unplayed() : []);
      try {
        const sparring = new Sparring(app.work.session, lesson.source, link);
        pool.run(sparring, () => {
          if (pool.isBusy) return;
          const [bouts, code] = [sparring.bouts(), sparring.code()];
          sparring.free();
          if (bouts.length === 0) return;
          fill(progress, []);
          fill(list, bouts.map(boutView));
          const beaten = bouts.filter(({ is_won }) => is_won).length;
          const tally = link === undefined ? `You beat ${beaten} of ${bouts.length}. ` : "";
          attempt.say(`${tally}Where names are hidden, this entry is \`${code}\`.`, beaten === bouts.length);
          if (link === undefined)
            record(lesson, { beaten: Math.max(beaten, progressOf(lesson).beaten ?? 0) });
        });
      } catch (error) {
        attempt.say(`This cannot be played. ${complaint(error)}`);
      }
    };

    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row wrap" },
        opponents.length > 0 &&
          button(
            "Spar",
            attempt.ofWork("spar", () => spar(undefined)),
            { class: "primary" },
          ),
        attempt.handInButton(),
      ),
      progress,
      attempt.outcome,
      attempt.staleness,
      list,
      h(
        "div",
        { class: "row friend" },
        friend,
        button(
          "Spar with it",
          attempt.ofWork("spar", () => spar(friend.value)),
          { class: "small" },
        ),
      ),
      h("p", { class: "note" }, ...rich(`${attempt.terms()} ${rule}`)),
    );
  };
}
