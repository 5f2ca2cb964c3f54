// The page's one session, and the events by which panels follow it.

import { Session, worlds } from "../generated/wasm.js";
import { complaint } from "./engine.js";
import { clearNotices, notify } from "./notices.js";
import { deferred } from "./timing.js";

/** @import { Experiment, Opened } from "../generated/wasm.js" */

/**
 * - `leaving`: the scenario is about to be replaced by another.
 * - `opened`: it has been, by `app.opened`.
 * - `world`: the new one is in another world.
 * - `scenario`: settings or plans have changed, by an edit or by moving in time.
 * - `replaced`: the editor's text has changed other than by typing.
 * - `typed`: it has changed by typing.
 * - `frame`: the picture is out of date. `slow` says the same, a few times a second.
 * - `changed`: the user has changed what a link would hold.
 * - `crashed`: every wasm object is void.
 * @typedef {"leaving" | "opened" | "world" | "scenario" | "replaced" | "typed" | "frame" | "slow" | "changed"
 *   | "crashed" | "species" | "view" | "lesson" | "breakpoints" | "forgotten" | "terms"} Topic
 * @typedef {"play" | "experiments" | "lessons"} View
 */

/** A pause this long ends a burst of typing or dragging, which then becomes one edit. */
const BURST_MS = 300;

export class App {
  worlds = worlds();
  session = new Session();
  scenario = this.session.view();
  status = this.session.status();
  world = this.worlds[0];
  /** The editor's texts. They are kept here too, so that they outlive a trap. */
  texts = this.scenario.plans;
  /** The species whose plan is in the editor. */
  species = 0;
  /** @type {View} */
  view = "play";
  /** @type {Opened | undefined} */
  opened;
  /** @type {string | undefined} The open lesson's name, or its text. */
  lesson;
  /** @type {Experiment | undefined} The one last started, and the link of its scenario. */
  experiment;
  /** @type {string | undefined} */
  experimentBase;
  /** @type {string[] | undefined} */
  embed;
  /** @type {string[] | undefined} The keys that the open challenge leaves to the student. */
  permitted;

  /** @type {Map<Topic, (() => void)[]>} */
  #listeners = new Map();
  /** @type {Map<string, string>} */
  #pendingSettings = new Map();
  #burst = deferred(() => this.#commit());

  /**
   * @param {Topic | Topic[]} topics
   * @param {() => void} listener
   */
  on(topics, listener) {
    for (const topic of [topics].flat())
      this.#listeners.set(topic, [...(this.#listeners.get(topic) ?? []), listener]);
  }

  /** @param {Topic[]} topics */
  emit(...topics) {
    for (const topic of topics) for (const listener of this.#listeners.get(topic) ?? []) listener();
  }

  /**
   * Replaces the scenario with a link's.
   * @param {string} link
   * @param {{ plans?: string[], inHistory?: boolean, keepLesson?: boolean }} [options] `plans` go into the editor
   *   over the link's own. `inHistory` says that the browser has made the history entry already.
   */
  open(link, { plans = [], inHistory = false, keepLesson = false } = {}) {
    this.flush();
    if (!inHistory) this.emit("leaving");
    clearNotices();
    const opened = this.session.open(link);
    plans.slice(0, this.session.view().plans.length).forEach((text, species) => {
      this.session.type_plan(species, text);
    });
    if (plans.length > 0) this.session.commit();
    this.opened = opened;
    this.lesson = opened.lesson ?? (keepLesson ? this.lesson : undefined);
    this.embed = opened.embed ?? (inHistory ? undefined : this.embed);
    this.view = opened.experiment ? "experiments" : "play";
    this.#follow(true);
    this.emit("lesson", "view", "opened");
    if (opened.faults.length > 0)
      notify(`This link did not open whole. ${opened.faults.join(" ")}`, { isFault: true });
  }

  /** @param {View} view */
  show(view) {
    this.flush();
    this.view = view;
    this.emit("view");
    this.refresh();
  }

  /** @param {number} species */
  showSpecies(species) {
    if (species === this.species) return;
    this.species = species;
    this.emit("species");
  }

  /** @param {string} text */
  type(text) {
    this.texts = this.texts.with(this.species, text);
    this.emit("typed");
    this.#burst.after(BURST_MS);
  }

  /**
   * Changes a setting once the slider rests.
   * @param {string} key
   * @param {string} value
   */
  drag(key, value) {
    this.#pendingSettings.set(key, value);
    this.#burst.after(BURST_MS / 2);
  }

  /**
   * Changes a setting now. Returns the reason if the value is refused.
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    this.#pendingSettings.delete(key);
    this.flush();
    try {
      if (this.session.set(key, value) && this.status.tick > 0) {
        notify(`\`${key}\` cannot change during a run, so the run has restarted.`);
      }
    } catch (error) {
      return complaint(error);
    }
    this.refresh();
    this.emit("changed");
  }

  /** Makes any edit that is waiting for its burst to end. */
  flush() {
    this.#burst.flush();
  }

  /** Drops what is waiting, after a trap. */
  abandon() {
    this.#burst.cancel();
    this.#pendingSettings.clear();
  }

  #commit() {
    this.session.commit();
    for (const [key, value] of this.#pendingSettings) {
      const refusal = this.set(key, value);
      if (refusal) notify(refusal, { isFault: true });
    }
    this.#follow(true);
    this.emit("changed", "frame", "slow");
  }

  /** Catches up with the session, and redraws. */
  refresh() {
    this.follow();
    this.emit("frame", "slow");
  }

  /** Catches up with the session. On the way to another tick, the editor keeps its text. */
  follow() {
    this.#follow(false);
  }

  #shownRevision = -1;

  /** @param {boolean} always */
  #follow(always) {
    this.status = this.session.status();
    if (!always && (this.status.revision === this.#shownRevision || this.status.goal !== undefined)) return;
    this.#shownRevision = this.status.revision;
    this.scenario = this.session.view();
    const isReplaced = JSON.stringify(this.texts) !== JSON.stringify(this.scenario.plans);
    this.texts = this.scenario.plans;
    if (this.world.name !== this.scenario.world) {
      this.world = this.worlds.find(({ name }) => name === this.scenario.world) ?? this.world;
      this.species = 0;
      this.emit("world");
    }
    if (isReplaced) this.emit("replaced");
    this.emit("scenario");
  }

  /** @param {string} key */
  mayChange(key) {
    return this.permitted?.includes(key) ?? true;
  }

  /** What a link to the page as it stands holds, besides the scenario. */
  linkOptions() {
    const experiment = this.view === "experiments" ? this.experiment : undefined;
    return { lesson: this.lesson, experiment, scenario: experiment && this.experimentBase };
  }
}
