// One scenario open on the page, with its run and its undo histories: the student's work, or a viewing.

import { CONSTANTS } from "../core/constants.js";
import { loadText } from "../core/storage.js";
import { reducedMotion } from "../core/theme.js";
import { whole } from "../core/words.js";
import { read_link, Session } from "../generated/wasm.js";
import { allDrafts, freshDraftKey, readDraft, writeDraft } from "./drafts.js";
import { Gestures } from "./gestures.js";
import { History, wipes } from "./history.js";
import { readLesson, record } from "./progress.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Lesson } from "./progress.js" */

/**
 * Enough to open a doc again. Its draft comes first, since that is saved on every key, unless it missed a save.
 * @typedef {{ key: string, link: string, saved?: number, name?: string, isLinked?: boolean, address?: string }} Reference
 */

/** @typedef {{ link: string, texts: [key: string, text: string][] }} Snapshot */

export class Doc {
  /** Its draft's key, though nothing is written there until it is edited. */
  key;
  isEdited = false;
  /** @type {string | undefined} What a viewing is of: "the trial of latch=0 on seed 1". The work has none. */
  name;
  /** @type {string | undefined} Stands for its name on the page. It is never stored, so it may name students. */
  caption;
  /** Whether it is a viewing that the user asked for by its link. */
  isLinked = false;
  /** @type {string | undefined} The address that it arrived at, where that must stand until it is edited. */
  address;
  /** @type {Record<string, History>} Those of a species that its world has lost stay, in case it comes back. */
  histories = {};
  /** @type {import("../generated/wasm.js").Handle | undefined} What its last touch moved or added. */
  touched;
  gestures = new Gestures();
  /** The one whose texts were in the editor before the text that is now. */
  lastSpecies = 0;

  /** Reopens it: the link that it came from, and after an edit its latest settings. */
  #link;
  /** @type {string | undefined} Its draft as this tab last saw it. */
  #stored;
  /** @type {number | undefined} When this tab last tried to save it. */
  #saved;
  /** @type {Snapshot} As it last ran, before any change that is waiting. */
  #settled;

  /**
   * @param {string} link
   * @param {{ draft?: Draft, lesson?: Lesson }} [options] `lesson` is for a link that names none.
   */
  constructor(link, { draft, lesson } = {}) {
    const info = read_link(link);
    this.key = draft?.key ?? freshDraftKey();
    this.isEdited = Boolean(draft);
    this.#link = link;
    this.#stored = draft && loadText(draft.key);
    this.histories = { ...draft?.texts };
    this.session = new Session(link, this.#texts());
    /** The key of the text in the editor. */
    this.editing = info.first_text;
    this.#meetNewSpecies();
    this.lesson = info.lesson ? readLesson(info.lesson) : lesson;
    this.experiment = info.experiment;
    this.faults = [...info.faults, ...this.session.faults()];
    this.isRunning = !info.is_moment && !info.lesson && this.faults.length === 0 && !reducedMotion.matches;
    this.#settled = this.#snapshot();
  }

  /** @param {Draft} draft */
  static ofDraft(draft) {
    return new Doc(draft.link, { draft });
  }

  /**
   * @param {Reference} reference
   * @param {Lesson} [lesson]
   */
  static of({ key, link, saved = 0, name, isLinked = false, address }, lesson) {
    const draft = readDraft(key);
    const isBehind = draft !== undefined && draft.saved < saved;
    if (isBehind) for (const [key, text] of read_link(link).texts) draft.texts[key]?.add(text);
    const doc = new Doc(draft && !isBehind ? draft.link : link, { draft, lesson });
    Object.assign(doc, { key, name, isLinked, address });
    if (isBehind) doc.save();
    return doc;
  }

  /** Whether it is only what the page shows when asked for nothing. */
  get isBlank() {
    return !this.isEdited && read_link(this.#link).is_blank;
  }

  /** @returns {Reference} */
  reference() {
    const link = this.isEdited ? this.session.fragment(this.contents()) : this.#link;
    const { key, name, isLinked, address } = this;
    return { key, link, saved: this.#saved, name, isLinked, address };
  }

  /** What its link holds, besides the scenario. */
  contents() {
    return { lesson: this.lesson?.source, experiment: this.experiment, compare: true };
  }

  /**
   * The one whose texts are in the editor, or were last. It is −1 if there is none.
   * @param {import("../generated/wasm.js").WorldInfo} world Its own.
   */
  speciesIn({ texts, species_count }) {
    const { species } = texts.find(({ key }) => key === this.editing) ?? texts[0];
    return species ?? Math.min(this.lastSpecies, species_count - 1);
  }

  /** @param {string} key */
  mayChange(key) {
    return this.lesson?.admission?.may_change.includes(key) ?? true;
  }

  /**
   * A text somewhat over the limit is kept, so that it can be cut down. A huge one would fill the storage for good, since
   * a history keeps every version.
   * @param {string} key
   * @param {string} text
   */
  checkLength(key, text) {
    const [size, runs, kept] = [
      new TextEncoder().encode(text).length,
      CONSTANTS.most_text_bytes,
      CONSTANTS.most_kept_bytes,
    ].map((bytes) => Math.ceil(bytes / 1024));
    if (size > kept && text.length > this.histories[key].text.length)
      throw new Error(
        `The text would be ${whole(size)} kB. The editor holds up to ${kept} kB, and ${runs} kB can run.`,
      );
  }

  /**
   * Puts a text in its history. The run is told later, so that the text is safe before the engine reads it.
   * @param {string} key
   * @param {string} text
   * @param {boolean} joins
   */
  write(key, text, joins) {
    this.checkLength(key, text);
    const history = this.histories[key];
    // In the past, the editor shows an earlier text than the latest.
    const shown = this.session.text(key).text;
    if (shown !== history.text) this.#replace(key, shown);
    if (!joins && wipes(shown, text) && !this.#isGiven(key, shown)) this.keepCopy("before it was replaced");
    history.add(text, joins);
  }

  /**
   * Takes one step through a text's history, and says whether there was one.
   * @param {string} key
   * @param {"undo" | "redo"} way
   */
  retrace(key, way) {
    const history = this.histories[key];
    if (history.neighbour(way) < 0) return false;
    // What is undone is the latest edit, so the run must first get back to it.
    if (this.session.text(key).text !== history.text)
      this.session.seek(Math.max(0, ...this.session.view().edit_ticks));
    history.goTo(history.neighbour(way));
    return true;
  }

  /**
   * @param {import("../generated/wasm.js").Touch[]} touches
   * @param {boolean} isInA
   * @param {boolean} [goesOn] Whether they are part of the same drag as the last.
   */
  touch(touches, isInA, goesOn) {
    const before = this.#settingsLink();
    const remember = goesOn ? undefined : this.gestures.begin(this.session);
    for (const touch of touches) this.touched = this.session.touch(touch, isInA);
    remember?.();
    // After tick 0 a touch changes no setting, unless it has replaced a future that did.
    if (this.session.status().tick > 0 && this.#settingsLink() !== before)
      this.keepCopy("before an edit in the past", this.#settled);
  }

  takeBackTouch() {
    this.gestures.takeBack(this.session);
    this.isRunning = false;
  }

  /**
   * Starts its run afresh on another scenario of the same world. Its texts can still be undone.
   * @param {string} link
   */
  restartFrom(link) {
    const [old, session] = [this.session, new Session(this.session.compared(link), [])];
    session.set_breakpoints(old.breakpoints());
    old.free();
    this.session = session;
    this.#meetNewSpecies();
    for (const key of this.#keys()) this.histories[key].add(session.latest_text(key));
    this.gestures = new Gestures();
    this.save();
  }

  /** Lets what is waiting take over the run. Returns the key of whatever took a restart. */
  commit() {
    const [before, { texts }] = [this.#settingsLink(), this.session.world(false)];
    const restarted = this.session.commit();
    if (this.#settingsLink() !== before) this.keepCopy("before an edit in the past", this.#settled);
    if (restarted === "rules") this.#followSpecies(texts.map(({ key }) => key));
    this.catchUp();
    this.#settled = this.#snapshot();
    return restarted;
  }

  /** Those of the texts that it has now. */
  #keys() {
    return this.session.world(true).texts.map(({ key }) => key);
  }

  #meetNewSpecies() {
    const keys = this.#keys();
    for (const key of keys) this.histories[key] ??= History.of(this.session.latest_text(key));
    if (!keys.includes(this.editing)) this.editing = keys[0];
  }

  /**
   * A species that is renamed keeps its histories, and one that comes back gets its texts again.
   * @param {string[]} before The keys until now.
   */
  #followSpecies(before) {
    const [{ histories, session }, { texts }] = [this, this.session.world(true)];
    const lost = before.filter((key) => texts.every((it) => it.key !== key));
    for (const { key, language, default: given } of texts.filter((it) => !before.includes(it.key))) {
      const text = session.latest_text(key);
      const former = lost.find((it) => it.startsWith(language) && histories[it]?.text === text);
      if (histories[key] && text === given) session.propose(key, histories[key].text);
      else if (histories[key]) histories[key].add(text);
      else if (former) {
        histories[key] = histories[former];
        delete histories[former];
      }
    }
    session.commit();
    this.#meetNewSpecies();
    this.gestures = new Gestures();
    this.save();
  }

  /** Brings the histories and the draft up to the run's latest scenario. */
  catchUp() {
    const behind = this.#keys().filter(
      (key) => key in this.histories && this.session.latest_text(key) !== this.histories[key].text,
    );
    for (const key of behind) this.#replace(key, this.session.latest_text(key));
    if (behind.length > 0 || this.#settingsLink() !== this.#link) this.save();
  }

  #settingsLink() {
    return this.session.fragment({ ...this.contents(), part: "settings" });
  }

  /** For a text that gives way to another without being typed over. */
  #replace(/** @type {string} */ key, /** @type {string} */ text) {
    if (!this.#isGiven(key, this.histories[key].text))
      this.keepCopy("before an edit in the past", this.#settled);
    this.histories[key].add(text);
  }

  /** Whether a text is the lesson's or the world's own, and so needs no keeping. */
  #isGiven(/** @type {string} */ key, /** @type {string} */ text) {
    return (
      new Map(read_link(this.lesson?.link ?? this.session.fragment({ part: "world" })).texts).get(key) ===
      text
    );
  }

  save() {
    // If another tab has written or deleted the draft, this goes on as one of its own.
    const isNew = this.#stored === undefined || this.isOvertaken();
    if (this.isOvertaken()) this.key = freshDraftKey();
    [this.#link, this.isEdited, this.address] = [this.#settingsLink(), true, undefined];
    const note = this.name && `made while viewing ${this.name}`;
    this.#saved = Date.now();
    writeDraft({ key: this.key, saved: this.#saved, link: this.#link, texts: this.histories, note });
    this.#stored = loadText(this.key);
    if (isNew) this.claimLesson();
  }

  isOvertaken() {
    return loadText(this.key) !== this.#stored;
  }

  /** Makes this the work that its lesson opens on. */
  claimLesson() {
    if (this.lesson && !this.name) record(this.lesson, { work: this.key });
  }

  /**
   * Keeps things as they stand in a draft of their own, unless there is one already.
   * @param {string} note
   * @param {Snapshot} [snapshot]
   */
  keepCopy(note, { link, texts } = this.#snapshot()) {
    const isCopy = (/** @type {Draft} */ draft) =>
      draft.note && draft.link === link && texts.every(([key, text]) => draft.texts[key]?.text === text);
    if (allDrafts(JSON.stringify(link)).some(isCopy)) return;
    const copies = Object.fromEntries(texts.map(([key, text]) => [key, History.of(text)]));
    // A moment older than the change, so that it is listed after the work.
    writeDraft({ key: freshDraftKey(), saved: Date.now() - 1, link, texts: copies, note });
  }

  /** After a trap, which leaves every wasm object void. */
  revive() {
    this.session = new Session(this.#link, this.#texts());
    this.isRunning = false;
  }

  /** @returns {Snapshot} */
  #snapshot() {
    return { link: this.#settingsLink(), texts: this.#texts() };
  }

  /** @returns {[key: string, text: string][]} */
  #texts() {
    return Object.entries(this.histories).map(([key, { text }]) => [key, text]);
  }
}
