// Every edited plan is kept as a draft, from its first keystroke, until the user deletes it.
//
// A draft follows one line of editing in one tab. When the text is replaced by other means, later edits go
// to a new draft, so nothing overwrites anything. See `docs/formats.md`.

import { freshKey, keysFrom, load, remove, store } from "../core/storage.js";

const PREFIX = "draft:";

/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {number} saved When, in milliseconds since 1970.
 * @property {string} link Its scenario, whose plans may lag a few keystrokes behind.
 * @property {string[]} plans The editor's texts exactly.
 */

export class Drafts {
  /** @type {string | undefined} The draft that this tab is writing to. */
  key;
  #link = "";
  #app;

  /** @param {import("../core/app.js").App} app */
  constructor(app) {
    this.#app = app;
    app.on(["replaced", "forgotten"], () => {
      this.key = undefined;
    });
    app.on("opened", () => {
      this.key = undefined;
      this.#link = this.#currentLink();
    });
    app.on("typed", () => {
      this.key ??= freshKey(PREFIX);
      this.#save();
    });
    app.on("changed", () => {
      this.#link = this.#currentLink();
      this.#save();
    });
  }

  #currentLink() {
    return this.#app.session.fragment({ lesson: this.#app.lesson });
  }

  #save() {
    if (this.key) store(this.key, { v: 1, saved: Date.now(), link: this.#link, plans: this.#app.texts });
  }

  /** Newest first. */
  all() {
    const drafts = keysFrom(PREFIX).flatMap((key) => this.find(key) ?? []);
    return drafts.sort((a, b) => b.saved - a.saved);
  }

  /**
   * @param {string} key
   * @returns {Draft | undefined}
   */
  find(key) {
    const { saved, link, plans } = Object(load(key));
    const isSound = typeof saved === "number" && typeof link === "string" && Array.isArray(plans);
    return isSound ? { key, saved, link, plans: plans.map(String) } : undefined;
  }

  /** @param {Draft} draft */
  restore({ link, plans }) {
    this.#app.open(link, { plans });
  }

  /** @param {Draft} draft */
  delete({ key }) {
    remove(key);
    if (key === this.key) this.key = undefined;
  }
}
