// The form that describes an experiment.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, option, rich, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { read_trials, recognise } from "../generated/wasm.js";
import { chooseFile, readText } from "../sharing/files.js";

/** @import { Declared, Experiment, NamedPlan, WorldInfo } from "../generated/wasm.js" */
/** @typedef {keyof typeof TEXTS} Language */

/** How each kind of text is offered for comparing. */
const TEXTS = {
  plan: { title: "The plan", copy: "Add a copy of it", given: "Add the default", nameOfGiven: "Default" },
  behaviours: {
    title: "The behaviours",
    copy: "Add a copy of them",
    given: "Add none at all",
    nameOfGiven: "None",
  },
};

export class Design {
  #app;
  #trials = byId("trials", "input");
  #factors = ["first", "second"].map((which) => ({
    key: byId(`${which}-key`, "select"),
    values: byId(`${which}-values`, "input"),
  }));
  /** @type {HTMLInputElement[]} */
  #kinds = [];
  /** @type {NamedPlan[]} */
  #plans = [];
  /** @type {WorldInfo | undefined} */
  #world;
  /** @type {Declared | undefined} */
  #declared;
  #offered = "";
  /** @type {Language | undefined} Of the texts that the buttons add. */
  #language;
  /** @type {Map<string, string>} The values last typed for each setting. */
  #typed = new Map();

  /** @param {import("../core/app.js").App} app */
  constructor(app) {
    this.#app = app;
    const studies = CONSTANTS.studies.map(([name, title, trials]) => ({
      name,
      title: `Reproduce ${title.toLowerCase()}`,
      trials,
    }));
    const kinds = [{ name: "", title: "Test your own idea", trials: CONSTANTS.sweep_trials }, ...studies].map(
      ({ name, title, trials }) => {
        const radio = h("input", { type: "radio", name: "kind", value: name, checked: name === "" });
        radio.addEventListener("change", () => {
          this.#trials.value = String(trials);
          this.#arrange();
        });
        this.#kinds.push(radio);
        return h("label", { class: "choice" }, radio, title);
      },
    );
    fill(byId("experiment-kinds"), kinds);
    this.#trials.value = String(CONSTANTS.sweep_trials);

    for (const factor of this.#factors) {
      factor.key.addEventListener("change", () => this.#suggest(factor));
      factor.values.addEventListener("input", () => this.#typed.set(factor.key.value, factor.values.value));
    }
    app.on("work", () => {
      const world = app.worldOf(app.work);
      if (world.name !== this.#world?.name) this.#startOver(world);
      else this.#offerKeys();
      if (app.work.experiment) this.write(app.work.experiment);
    });
    app.on("forgotten", () => this.#startOver(app.worldOf(app.work)));
    app.on(["view", "changed"], () => {
      if (app.view !== "experiments") return;
      this.#offerKeys();
      const { latest_summary, seed } = app.scenario;
      setText(byId("sweep-base"), `Starts from your work: ${latest_summary}, with seeds from ${seed}.`);
      this.#showIdleness();
    });
  }

  /** @returns {Experiment} */
  read() {
    const reproduce = this.#kinds.find((radio) => radio.checked)?.value || undefined;
    const trials = read_trials(this.#trials.value);
    if (reproduce) return { reproduce, trials };
    const chosen = this.#factors.filter(({ key }) => key.value);
    const [texts, settings] = [true, false].map((is) =>
      chosen.filter(({ key }) => key.value in TEXTS === is),
    );
    const plans = this.#versions();
    if (texts.length > 1) throw new Error("Compare plans or behaviours, one kind at a time.");
    if (texts.length > 0 && plans.length < 2)
      throw new Error(`Add at least two ${this.#language === "plan" ? "plans" : "versions"} to compare.`);
    const vary = settings.map(({ key, values }) => `${key.value}=${values.value}`);
    return { vary, plans, plans_first: chosen[0] === texts[0] && vary.length > 0, trials };
  }

  /** @param {Experiment} experiment */
  write({ reproduce = "", vary = [], plans = [], plans_first, trials = CONSTANTS.sweep_trials }) {
    for (const radio of this.#kinds) radio.checked = radio.value === reproduce;
    this.#trials.value = String(trials);
    if (!reproduce) {
      const factors = vary.map((text) => text.split(/=(.*)/s));
      if (plans.length > 0) factors.splice(plans_first ? 0 : factors.length, 0, [languageOf(plans[0])]);
      this.#factors.forEach(({ key, values }, index) => {
        [key.value, values.value = ""] = factors[index] ?? [""];
      });
      this.#plans = plans;
    }
    this.#arrange();
  }

  /** @param {WorldInfo} world */
  #startOver(world) {
    [this.#world, this.#declared, this.#plans] = [world, undefined, []];
    this.#typed.clear();
    for (const { key } of this.#factors) fill(key, []);
    this.#offerKeys();
  }

  /** What is chosen stays, for as long as the work declares it. */
  #offerKeys() {
    const declared = this.#app.work.session.declared(true);
    this.#world = this.#app.worldOf(this.#app.work);
    const offered = JSON.stringify([declared, this.#world.species_count]);
    if (this.#declared && offered === this.#offered) return;
    [this.#declared, this.#offered] = [declared, offered];
    const [{ settings, overrides }, owners] = [declared, new Map(declared.owners)];
    const options = (/** @type {boolean} */ areOwn) =>
      settings.filter(({ key }) => owners.has(key) === areOwn).map(({ key, label }) => option(key, label));
    this.#factors.forEach((factor, index) => {
      const chosen = factor.key.value;
      fill(factor.key, [
        index > 0 && option("", "nothing else"),
        ...options(false),
        owners.size > 0 && h("optgroup", { label: "Your own" }, ...options(true)),
        ...Object.entries(this.#world?.species_count ? TEXTS : {}).map(([language, { title }]) =>
          option(language, title),
        ),
        overrides.length > 0 &&
          h("optgroup", { label: "Overrides" }, ...overrides.map(([key]) => option(key, key))),
      ]);
      if (chosen && [...factor.key.options].some(({ value }) => value === chosen)) factor.key.value = chosen;
      else this.#suggest(factor);
    });
  }

  /** @param {{ key: HTMLSelectElement, values: HTMLInputElement }} factor */
  #suggest({ key, values }) {
    const shared = new Map(this.#declared?.overrides).get(key.value) ?? key.value;
    const setting = this.#declared?.settings.find((it) => it.key === shared);
    const usual = setting ? setting.choices.join(", ") || `${setting.min}..${setting.slider[0]}` : "";
    values.value = this.#typed.get(key.value) ?? usual;
    this.#arrange();
  }

  #arrange() {
    byId("sweep-design").hidden = !this.#kinds[0].checked;
    const language = /** @type {Language | undefined} */ (
      this.#factors.find(({ key }) => key.value in TEXTS)?.key.value
    );
    if (language && language !== this.#language) this.#offerVersions(language);
    this.#language = language;
    byId("rival-plans").hidden = !language;
    for (const { key, values } of this.#factors) values.disabled = key.value === "" || key.value in TEXTS;
    const items = this.#versions().map((plan) => {
      const remove = () => {
        this.#plans = this.#plans.filter((other) => other !== plan);
        this.#arrange();
      };
      return h(
        "li",
        {},
        h("div", {}, plan.name, plan.follows && h("span", { class: "note" }, " follows your edits")),
        button("✕", remove, { class: "quiet small", "aria-label": `Remove ${plan.name}` }),
      );
    });
    fill(byId("rival-list"), items);
    this.#showIdleness();
  }

  #versions() {
    return this.#plans.filter((plan) => languageOf(plan) === this.#language);
  }

  /** @param {Language} language */
  #offerVersions(language) {
    const [app, { copy, given, nameOfGiven }] = [this.#app, TEXTS[language]];
    const text = () => app.textOf(language);
    fill(byId("rival-buttons"), [
      button(`Add my edited ${language}`, () => this.#addPlan("Edited", "", true, text()), {
        class: "small",
        title: "Your text, as it is whenever you press Start",
      }),
      button(copy, () => this.#addPlan("Copy", app.work.histories[text().key].text, false, text()), {
        class: "small",
        title: "Your text as it is now, whatever you change later",
      }),
      button(given, () => this.#addPlan(nameOfGiven, text().default, false, text()), { class: "small" }),
      button("Add a file", () => chooseFile((file) => this.#addFile(file)), { class: "small" }),
    ]);
  }

  #showIdleness() {
    const idle = new Map(this.#app.scenario.idle);
    const keys = this.#factors.map(({ key }) => key.value).filter((key) => idle.has(key));
    fill(byId("sweep-idle"), rich(keys.map((key) => `\`${key}\` has no effect ${idle.get(key)}.`).join(" ")));
    for (const choice of this.#factors.flatMap(({ key }) => [...key.options]))
      choice.classList.toggle("idle", idle.has(choice.value));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {boolean} follows Whether it stands for the work's own, in place of `text`.
   * @param {import("../generated/wasm.js").TextInfo} target
   */
  #addPlan(name, text, follows, { key, species_key }) {
    if (follows && this.#plans.some((plan) => plan.follows && plan.key === key)) {
      return notify(
        "The editor's text is listed already, and follows your edits. To keep a version, add a copy.",
      );
    }
    const whose = this.#app.world.species_count > 1 ? ` ${species_key}` : "";
    let unique = name + whose;
    for (let copy = 2; this.#versions().some((plan) => plan.name === unique); copy++)
      unique = `${name}${whose} ${copy}`;
    this.#plans = [...this.#plans, { name: unique, key, text, follows }];
    this.#arrange();
  }

  /** @param {File} file */
  async #addFile(file) {
    try {
      const [text, { session, editing }] = [await readText(file), this.#app.work];
      // Whatever it is called, it is meant as a text. This refuses only those of other tools.
      recognise(`${file.name}.lap`, text);
      const { key } = session.place_text(file.name, text, editing);
      const place =
        this.#world?.texts.find((it) => it.key === key) ?? this.#app.textOf(this.#language ?? "plan");
      if (place.language !== this.#language)
        throw new Error(`It holds ${place.language === "plan" ? "a plan" : "behaviours"}.`);
      this.#addPlan(file.name, text, false, place);
    } catch (error) {
      setText(byId("experiment-error"), `${file.name} did not open. ${complaint(error)}`);
    }
  }
}

/** @param {NamedPlan} plan */
const languageOf = ({ key }) => (key.trim().toLowerCase().startsWith("plan") ? "plan" : "behaviours");
