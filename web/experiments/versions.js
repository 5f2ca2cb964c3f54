// The versions of one plan or behaviours that a sweep compares.

import { button, byId, fill, h, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { recognise } from "../generated/wasm.js";
import { chooseFile, readText } from "../sharing/files.js";

/** @import { NamedPlan, TextInfo } from "../generated/wasm.js" */

const WORDS = {
  plan: { copy: "Add a copy of it", given: "Add the default", nameOfGiven: "Default" },
  behaviours: { copy: "Add a copy of them", given: "Add none at all", nameOfGiven: "None" },
};

export class Versions {
  #list = h("ul", { class: "list", "aria-label": "Versions to compare" });
  element = h("div", { class: "stack" }, this.#list);
  #app;

  /**
   * @param {import("../core/app.js").App} app
   * @param {TextInfo | undefined} text Without one, as where a link mixes species, none can be added.
   * @param {NamedPlan[]} plans
   */
  constructor(app, text, plans) {
    this.#app = app;
    this.plans = plans;
    this.#show();
    if (!text || text.language === "world") return;
    const { copy, given, nameOfGiven } = WORDS[text.language];
    const offer = (/** @type {string} */ label, /** @type {() => void} */ add, title = "") =>
      button(label, add, { class: "small", title: title || undefined });
    const buttons = [
      offer(
        `Add my edited ${text.language}`,
        () => this.#add("Mine", "", text, true),
        "Your text, as it is whenever you press Start",
      ),
      offer(
        copy,
        () => this.#add("Copy", app.work.histories[text.key].text, text),
        "Your text as it is now, whatever you change later",
      ),
      offer(given, () => this.#add(nameOfGiven, text.default, text)),
      offer("Add a file", () => chooseFile((file) => this.#addFile(file, text))),
    ];
    this.element.append(h("div", { class: "row wrap" }, ...buttons));
  }

  #show() {
    const item = (/** @type {NamedPlan} */ plan) => {
      const remove = () => {
        this.plans = this.plans.filter((other) => other !== plan);
        this.#show();
      };
      return h(
        "li",
        {},
        h("div", {}, plan.name, plan.follows && h("span", { class: "note" }, " follows your edits")),
        button("✕", remove, { class: "quiet small", "aria-label": `Remove ${plan.name}` }),
      );
    };
    fill(this.#list, this.plans.map(item));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {TextInfo} target
   * @param {boolean} [follows] Whether it stands for the work's own, in place of `text`.
   */
  #add(name, text, { key }, follows = false) {
    if (follows && this.plans.some((plan) => plan.follows))
      return notify(
        "The editor's text is listed already, and follows your edits. To keep a version, add a copy.",
      );
    let unique = name;
    for (let copy = 2; this.plans.some((plan) => plan.name === unique); copy++) unique = `${name} ${copy}`;
    this.plans = [...this.plans, { name: unique, key, text, follows }];
    this.#show();
  }

  /**
   * @param {File} file
   * @param {TextInfo} target
   */
  async #addFile(file, target) {
    try {
      const text = await readText(file);
      const { work } = this.#app;
      // Whatever it is called, it is meant as a text. This refuses only those of other tools.
      recognise(`${file.name}.lap`, text);
      const { key } = work.session.place_text(file.name, text, target.key);
      const { language } = this.#app.worldOf(work).texts.find((it) => it.key === key) ?? target;
      if (language !== target.language)
        throw new Error(`It holds ${language === "behaviours" ? language : `a ${language}`}.`);
      this.#add(file.name, text, target);
    } catch (error) {
      setText(byId("experiment-error"), `${file.name} did not open. ${complaint(error)}`);
    }
  }
}
