// What the page has open, the one door through which it is changed, and the events by which panels follow it.

import { Doc } from "../work/doc.js";
import { complaint } from "./engine.js";
import { clearNotices, notify } from "./notices.js";
import { deferred } from "./timing.js";

/** @import { Experiment, Touch } from "../generated/wasm.js" */

/**
 * - `leaving`: the work or the viewing is about to give way to another.
 * - `work`: it has, and the work is another. `opened`: it has, whichever it was.
 * - `shown`: another doc is on show. `world`: its world has other kinds, looks or fields. `lesson`: it is in another lesson, or none.
 * - `declared`: other settings or plots are declared, by another world or other behaviours.
 * - `view`: Play, Experiments or Lessons has been chosen.
 * - `scenario`: settings or texts are other than they were, by an edit or by moving in time.
 * - `editing`: another text is in the editor. `typed`: that text has changed, and has yet to take over.
 * - `pointed`: a lesson points at `pointedWords` in that text.
 * - `changed`: the user has changed what a link would hold.
 * - `frame`: the picture is out of date. `slow` says the same, a few times a second.
 * - `between`: the world alone is to be drawn, and at once, as it is between two slow ticks.
 * - `breakpoints`: one has been set or cleared.
 * - `crashed`: every wasm object is void. `forgotten`: all that was stored is gone.
 * @typedef {"leaving" | "work" | "opened" | "shown" | "world" | "lesson" | "view" | "declared" | "scenario" | "editing"
 *   | "typed" | "pointed" | "changed" | "frame" | "slow" | "between" | "breakpoints" | "crashed" | "forgotten"} Topic
 * @typedef {"play" | "experiments" | "lessons"} View
 */

/**
 * - `text`: new words for the text with this key. With `typing`, it waits for the burst to end, and may join it.
 * - `setting`: a setting, the seed or the title. While `isDragged`, it waits for the slider to rest.
 * - `touch`: a hand in the world, on either side of a comparison. `take back` undoes the last gesture.
 * - `undo`, `redo`: one step through a text's history.
 * - `restart`: another scenario of the same world, from a link.
 * - `compare`: pins the scenario as side A, or lets A go.
 * - `experiment`: the one to keep with the work.
 * @typedef {{ kind: "text", key: string, text: string, typing?: "begins" | "goes on" }
 *   | { kind: "setting", key: string, value: string, isDragged?: boolean }
 *   | { kind: "touch", touches: Touch[], isInA: boolean, goesOn?: boolean }
 *   | { kind: "take back" }
 *   | { kind: "undo" | "redo", key: string }
 *   | { kind: "restart", link: string }
 *   | { kind: "compare", isOn: boolean }
 *   | { kind: "experiment", experiment: Experiment }} Change
 */

/** After a pause this long in typing or dragging, the change takes over the run. */
const REST_MS = { text: 300, setting: 150 };

export class App {
  /** What the student is making. Experiments, Check, Save and hand-in links mean this. */
  work = new Doc("");
  pointedWords = "";
  /** @type {Doc | undefined} What they are looking at instead, in Play. */
  viewing;
  /** @type {import("../work/doc.js").Reference | undefined} The work of free play, while a lesson's is open. */
  freePlay;
  /** @type {View} */
  view = "play";
  /** @type {string[] | undefined} */
  embed;

  scenario = this.session.view();
  status = this.session.status();
  world = this.session.world(false);
  declared = this.session.declared(false);

  /** @type {Map<Topic, (() => void)[]>} */
  #listeners = new Map();
  /** @type {Doc | undefined} The one with a change that has yet to take over. */
  #unsettled;
  #rest = deferred(() => this.settle());
  /** @type {{ doc?: Doc, session?: unknown, lesson?: string, revision?: string }} What the panels last heard of. */
  #told = {};

  get shown() {
    return (this.view === "play" && this.viewing) || this.work;
  }

  get session() {
    return this.shown.session;
  }

  /** The text in the editor, as its world declares it. */
  get editing() {
    return this.world.texts.find(({ key }) => key === this.shown.editing) ?? this.world.texts[0];
  }

  get species() {
    return this.shown.speciesIn(this.world);
  }

  /**
   * One of a species' texts, or the world's.
   * @param {import("../generated/wasm.js").Language} language
   */
  textOf(language, species = this.species) {
    const texts = this.world.texts.filter((it) => it.language === language);
    return texts.find((it) => (it.species ?? species) === species) ?? this.editing;
  }

  /** @param {Doc} doc */
  worldOf(doc) {
    return doc.session.world(true);
  }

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
   * The one door. Every change to the work or a viewing comes through here, and is saved at once.
   * Returns the reason if it is refused.
   * @param {Change} change
   */
  change(change, doc = this.shown) {
    const waits = change.kind === "text" ? change.typing : change.kind === "setting" && change.isDragged;
    if (!waits || doc !== this.#unsettled) this.settle();
    try {
      if (!this.#make(change, doc)) return;
    } catch (error) {
      const refusal = complaint(error);
      // The start of a stroke may have landed.
      if (change.kind === "touch" && change.touches.length > 1) {
        this.#unsettled = doc;
        this.settle();
      }
      return refusal;
    }
    this.#unsettled = doc;
    if (!waits) return void this.settle();
    this.#rest.after(change.kind === "text" ? REST_MS.text : REST_MS.setting);
    if (change.kind === "text") this.emit("typed");
    else doc.catchUp();
    this.#told.revision = this.session.status().revision;
  }

  /**
   * The same, where a refusal has no better place than a notice. Says whether it was made.
   * @param {Change} change
   */
  changeOrSay(change, doc = this.shown) {
    const refusal = this.change(change, doc);
    if (refusal) notify(refusal);
    return !refusal;
  }

  /**
   * Says whether there was anything to do.
   * @param {Change} change
   * @param {Doc} doc
   */
  #make(change, doc) {
    if (change.kind === "experiment") doc.experiment = change.experiment;
    else if (change.kind === "restart") doc.restartFrom(change.link);
    else if (change.kind === "touch") doc.touch(change.touches, change.isInA, change.goesOn);
    else if (change.kind === "take back") doc.takeBackTouch();
    else if (change.kind === "compare") doc.session.set_pinned(change.isOn);
    else if (change.kind === "setting") doc.session.propose(change.key, change.value);
    else {
      if (!doc.mayChange(change.key)) throw new Error("This lesson does not let you change that text.");
      if (change.kind === "text") doc.write(change.key, change.text, change.typing === "goes on");
      else if (!doc.retrace(change.key, change.kind)) return false;
      doc.save();
      doc.session.propose(change.key, doc.histories[change.key].text);
    }
    return true;
  }

  /** Lets a change that is waiting take over now. Whatever reads the work sees it either way. */
  settle() {
    const doc = this.#unsettled;
    this.#unsettled = undefined;
    this.#rest.cancel();
    if (!doc) return;
    const { tick, is_pinned } = doc.session.status();
    const restarted = doc.commit();
    if (restarted === "rules" && (tick > 0 || is_pinned)) {
      const aside = is_pinned ? " That has ended the comparison." : "";
      notify(`The world's kinds, gauges or fields have changed, so it has started again.${aside}`);
    } else if (restarted && restarted !== "arrangement" && tick > 0)
      notify(`The run has restarted, as it must with a new \`${restarted}\`.`);
    this.#told.revision = undefined;
    this.refresh();
    this.emit("changed");
  }

  /**
   * Opens another work, a viewing, or both. `work/desk.js` decides which.
   * @param {{ work?: Doc, viewing?: Doc, view?: View }} next
   * @param {boolean} [isInHistory] Whether the browser has made the history entry already.
   */
  open({ work = this.work, viewing, view = "play" }, isInHistory = false) {
    this.settle();
    if (!isInHistory) this.emit("leaving");
    clearNotices();
    const before = [this.work, this.viewing];
    const isFirst = !this.#told.doc;
    if (!work.lesson) this.freePlay = undefined;
    else if (!this.work.lesson && !isFirst)
      this.freePlay = this.work.isBlank ? undefined : this.work.reference();
    [this.work, this.viewing, this.view] = [work, viewing, view];
    for (const doc of before) if (doc !== work && doc !== viewing) doc?.session.free();
    this.follow();
    if (work !== before[0] || isFirst) this.emit("work");
    this.emit("opened", "view", "frame");
    // At the start, the world need not wait for the plots.
    if (isFirst) requestAnimationFrame(() => setTimeout(() => this.emit("slow")));
    else this.emit("slow");
    const faults = [work, viewing].flatMap((doc) => (doc && !before.includes(doc) ? doc.faults : []));
    if (faults.length > 0) notify(`This link did not open whole. ${faults.join(" ")}`, { isFault: true });
  }

  /** @param {View} view */
  show(view) {
    this.settle();
    this.view = view;
    this.follow();
    this.emit("view", "frame", "slow");
  }

  /** @param {string} key The text to put in the editor. */
  edit(key) {
    if (key === this.shown.editing) return;
    // What has just been typed of a world decides which other texts there are.
    if (this.editing.language === "world") this.settle();
    if (!this.world.texts.some((it) => it.key === key)) return;
    this.shown.lastSpecies = Math.max(this.species, 0);
    this.shown.editing = key;
    this.emit("editing");
  }

  /** Catches up with the doc on show, and redraws. */
  refresh() {
    this.follow();
    this.emit("frame", "slow");
  }

  /** Catches up with the doc on show. */
  follow() {
    const { shown, session } = this;
    const told = this.#told;
    this.status = session.status();
    if (session === told.session && this.status.revision === told.revision) return;
    this.#told = { doc: shown, session, lesson: shown.lesson?.id, revision: this.status.revision };
    this.scenario = session.view();
    const [world, declared] = [session.world(false), session.declared(false)];
    const isOtherWorld = !told.doc || JSON.stringify(world) !== JSON.stringify(this.world);
    if (isOtherWorld) {
      this.world = world;
      this.emit("world");
    }
    if (isOtherWorld || JSON.stringify(declared) !== JSON.stringify(this.declared)) {
      this.declared = declared;
      this.emit("declared");
    }
    if (shown.lesson?.id !== told.lesson) this.emit("lesson");
    if (session !== told.session) this.emit("shown");
    this.emit("scenario");
  }

  /** Drops a change that is waiting, when its doc is not to be saved again. */
  abandon() {
    this.#unsettled = undefined;
  }

  /** After a trap. Without its texts, the work is a new one: they are safe in its draft. */
  revive(/** @type {boolean} */ withTexts) {
    this.abandon();
    if (withTexts) for (const doc of [this.work, this.viewing]) doc?.revive();
    else [this.work, this.viewing] = [new Doc(""), undefined];
    this.emit("crashed");
    this.follow();
    this.emit("work", "opened", "frame", "slow");
  }
}
