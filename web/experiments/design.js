// The form that describes an experiment.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, option, rich, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { read_trials, recognise } from "../generated/wasm.js";
import { chooseFile, readText } from "../sharing/files.js";

/** @import { Experiment, NamedPlan, WorldInfo } from "../generated/wasm.js" */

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
    fill(byId("rival-buttons"), [
      button("Add my edited plan", () => this.#addPlan("Edited", "", true), {
        class: "small",
        title: "Your plan, as it is whenever you press Start",
      }),
      button("Add a copy of it", () => this.#addPlan("Copy", app.work.histories[app.editing.key].text), {
        class: "small",
        title: "Your plan as it is now, whatever you change later",
      }),
      button("Add the default", () => this.#addPlan("Default", app.editing.default), { class: "small" }),
      button("Add a file", () => chooseFile((file) => this.#addFile(file)), { class: "small" }),
    ]);
    app.on("work", () => {
      const world = app.worldOf(app.work);
      if (world !== this.#world) this.#offerKeys(world);
      if (app.work.experiment) this.write(app.work.experiment);
    });
    app.on("forgotten", () => this.#offerKeys(app.worldOf(app.work)));
    app.on(["view", "changed"], () => {
      if (app.view !== "experiments") return;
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
    const comparesPlans = chosen.some(({ key }) => key.value === "plan");
    if (comparesPlans && this.#plans.length < 2) throw new Error("Add at least two plans to compare.");
    const vary = chosen
      .filter(({ key }) => key.value !== "plan")
      .map(({ key, values }) => `${key.value}=${values.value}`);
    const plans_first = chosen[0].key.value === "plan" && vary.length > 0;
    return { vary, plans: comparesPlans ? this.#plans : [], plans_first, trials };
  }

  /** @param {Experiment} experiment */
  write({ reproduce = "", vary = [], plans = [], plans_first, trials = CONSTANTS.sweep_trials }) {
    for (const radio of this.#kinds) radio.checked = radio.value === reproduce;
    this.#trials.value = String(trials);
    if (!reproduce) {
      const factors = vary.map((text) => text.split(/=(.*)/s));
      if (plans.length > 0) factors.splice(plans_first ? 0 : factors.length, 0, ["plan"]);
      this.#factors.forEach(({ key, values }, index) => {
        [key.value, values.value = ""] = factors[index] ?? [""];
      });
      this.#plans = plans;
    }
    this.#arrange();
  }

  /** @param {WorldInfo} world */
  #offerKeys(world) {
    const { settings, overrides } = world;
    this.#world = world;
    this.#typed.clear();
    this.#factors.forEach((factor, index) => {
      fill(factor.key, [
        index > 0 && option("", "nothing else"),
        ...settings.map(({ key, label }) => option(key, label)),
        option("plan", "The plan"),
        h("optgroup", { label: "Overrides" }, ...overrides.map(([key]) => option(key, key))),
      ]);
      this.#plans = [];
      this.#suggest(factor);
    });
  }

  /** @param {{ key: HTMLSelectElement, values: HTMLInputElement }} factor */
  #suggest({ key, values }) {
    const shared = new Map(this.#world?.overrides).get(key.value) ?? key.value;
    const setting = this.#world?.settings.find((it) => it.key === shared);
    const usual = setting ? setting.choices.join(", ") || `${setting.min}..${setting.slider[0]}` : "";
    values.value = this.#typed.get(key.value) ?? usual;
    this.#arrange();
  }

  #arrange() {
    byId("sweep-design").hidden = !this.#kinds[0].checked;
    byId("rival-plans").hidden = !this.#factors.some(({ key }) => key.value === "plan");
    for (const { key, values } of this.#factors) values.disabled = key.value === "" || key.value === "plan";
    const items = this.#plans.map((plan) => {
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
   * @param {boolean} [follows] Whether it stands for the work's own plan, in place of `text`.
   */
  #addPlan(name, text, follows = false, { key, species_key } = this.#app.editing) {
    if (follows && this.#plans.some((plan) => plan.follows && plan.key === key)) {
      return notify(
        "The editor's plan is listed already, and follows your edits. To keep a version, add a copy.",
      );
    }
    const whose = this.#app.world.texts.length > 1 ? ` ${species_key}` : "";
    let unique = name + whose;
    for (let copy = 2; this.#plans.some((plan) => plan.name === unique); copy++)
      unique = `${name}${whose} ${copy}`;
    this.#plans = [...this.#plans, { name: unique, key, text, follows }];
    this.#arrange();
  }

  /** @param {File} file */
  async #addFile(file) {
    try {
      const [text, { session, editing }] = [await readText(file), this.#app.work];
      recognise(text, true);
      const { key } = session.place_plan(file.name, text, editing);
      this.#addPlan(
        file.name,
        text,
        false,
        this.#world?.texts.find((it) => it.key === key),
      );
    } catch (error) {
      setText(byId("experiment-error"), `${file.name} did not open. ${complaint(error)}`);
    }
  }
}
