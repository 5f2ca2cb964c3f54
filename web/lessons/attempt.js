// What a challenge and a tournament share: trying the work, saying when that is out of date, and handing it in.

import { button, fill, h, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { Pool } from "../experiments/pool.js";
import { copyLink, linkBase } from "../sharing/links.js";
import { keepAsMine } from "../work/desk.js";

class Attempt {
  outcome = h("div", { role: "status" });
  staleness = h("p", { class: "note" });
  /** The work, as it was last tried. */
  #tried = "";
  #app;
  #lesson;
  #trial;

  /**
   * @param {import("../core/app.js").App} app
   * @param {import("../work/progress.js").Lesson} lesson
   * @param {"check" | "sparring"} trial
   */
  constructor(app, lesson, trial) {
    this.#app = app;
    this.#lesson = lesson;
    this.#trial = trial;
    this.showStaleness();
  }

  get #work() {
    return this.#app.work.session.fragment({ part: "conditions" });
  }

  begin() {
    this.#tried = this.#work;
    fill(this.outcome, []);
    this.showStaleness();
  }

  showStaleness() {
    const trial = this.#trial === "check" ? "Check" : "Sparring";
    fill(this.staleness, [
      this.#tried && this.#tried !== this.#work && `You have made changes since this ${this.#trial}. `,
      this.#app.viewing && `${trial} and the link to hand in mean your own work, not what is on show.`,
    ]);
  }

  /** @param {string} text */
  say(text, isGood = false) {
    fill(this.outcome, [h("p", { class: isGood ? "callout good" : "callout" }, ...rich(text))]);
  }

  terms() {
    const { may_change = [], barred = [] } = this.#lesson.admission ?? {};
    const names = (/** @type {string[]} */ list) => list.map((name) => `\`${name}\``).join(", ");
    return `You may change ${names(may_change)}.${barred.length > 0 ? ` You may not use ${names(barred)}.` : ""}`;
  }

  /**
   * A repair made while watching a trial is not in the work, and must not seem to be. So this asks first.
   * @param {string} verb
   * @param {() => void} act
   */
  ofWork(verb, act) {
    const app = this.#app;
    const choice = (/** @type {string} */ label, /** @type {() => void} */ leave) => {
      const choose = () => {
        leave();
        fill(this.outcome, []);
        act();
      };
      return button(`${label}, and ${verb}`, choose, { class: "small" });
    };
    return () => {
      if (!app.viewing?.isEdited || app.viewing.lesson?.id !== this.#lesson.id) return act();
      const choices = [choice("Keep them", () => keepAsMine(app)), choice("Leave them", () => app.open({}))];
      this.say("You have edited this viewing, and those edits are not in your work.");
      this.outcome.append(h("div", { class: "row wrap" }, ...choices));
    };
  }

  handInButton() {
    const handIn = () => {
      try {
        const { session } = this.#app.work;
        copyLink(session.hand_in(this.#lesson.source, linkBase()));
        const [broken] = session.view().broken;
        const whose = broken?.startsWith("plan") ? "Your plan has" : "Your behaviours have";
        if (broken)
          this.say(
            `${whose} an error, so this link cannot ${this.#trial === "check" ? "be marked" : "play"} yet.`,
          );
      } catch (error) {
        this.say(complaint(error));
      }
    };
    return button("Copy link to hand in", this.ofWork("copy", handIn));
  }
}

/**
 * Returns what begins an attempt at a lesson, in place of the one before.
 * @param {import("../core/app.js").App} app
 * @param {"check" | "sparring"} trial
 */
export function mountAttempts(app, trial) {
  const progress = h("div", { class: "progress" });
  const pool = new Pool(progress, trial === "check" ? "trials" : "matches");
  /** @type {Attempt | undefined} */
  let attempt;
  app.on(["crashed", "forgotten"], () => pool.abandon());
  app.on(["changed", "opened"], () => attempt?.showStaleness());
  return (/** @type {import("../work/progress.js").Lesson} */ lesson) => {
    pool.abandon();
    fill(progress, []);
    attempt = new Attempt(app, lesson, trial);
    return { attempt, pool, progress };
  };
}
