// The form that describes an experiment.

import { button, byId, fill, h, option, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { constants } from "../generated/wasm.js";
import { chooseFile, readText } from "../sharing/transfer.js";

/** @import { Experiment, NamedPlan } from "../generated/wasm.js" */

const SWEEP_TRIALS = 15;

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

  /** @param {import("../core/app.js").App} app */
  constructor(app) {
    this.#app = app;
    const studies = constants().studies.map(([name, title, trials]) => ({
      name,
      title: `Reproduce ${title.toLowerCase()}`,
      trials,
    }));
    const kinds = [{ name: "", title: "Test your own idea", trials: SWEEP_TRIALS }, ...studies].map(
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
    this.#trials.value = String(SWEEP_TRIALS);

    for (const factor of this.#factors) factor.key.addEventListener("change", () => this.#suggest(factor));
    fill(byId("rival-buttons"), [
      button("Add the editor's", () => this.#addPlan("Edited", app.texts[app.species]), { class: "small" }),
      button("Add the default", () => this.#addPlan("Default", app.world.species[app.species].plan), {
        class: "small",
      }),
      button("Add a file", () => chooseFile((file) => this.#addFile(file)), { class: "small" }),
    ]);
    app.on("world", () => this.#offerKeys());
    app.on("scenario", () =>
      setText(
        byId("sweep-base"),
        `Starts from the scenario in Play: ${app.scenario.latest_summary}, with seeds from ${app.scenario.seed}.`,
      ),
    );
  }

  /** @returns {Experiment} */
  read() {
    const reproduce = this.#kinds.find((radio) => radio.checked)?.value || undefined;
    const text = this.#trials.value.trim();
    if (!/^\d+$/.test(text))
      throw new Error(`The number of trials must be a whole number in plain digits, not “${text}”.`);
    if (text.length > 9)
      throw new Error("That many trials are over the limit of 1,000,000 in one experiment.");
    if (reproduce) return { reproduce, trials: Number(text) };
    const chosen = this.#factors.filter(({ key }) => key.value);
    const comparesPlans = chosen.some(({ key }) => key.value === "plan");
    if (comparesPlans && this.#plans.length < 2) throw new Error("Add at least two plans to compare.");
    const vary = chosen
      .filter(({ key }) => key.value !== "plan")
      .map(({ key, values }) => `${key.value}=${values.value}`);
    return { vary, plans: comparesPlans ? this.#plans : [], trials: Number(text) };
  }

  /** @param {Experiment} experiment */
  write({ reproduce = "", vary = [], plans = [], trials = SWEEP_TRIALS }) {
    for (const radio of this.#kinds) radio.checked = radio.value === reproduce;
    this.#trials.value = String(trials);
    if (!reproduce) {
      const factors = [...vary.map((text) => text.split(/=(.*)/s)), ...(plans.length > 0 ? [["plan"]] : [])];
      this.#factors.forEach(({ key, values }, index) => {
        [key.value, values.value = ""] = factors[index] ?? [""];
      });
      this.#plans = plans;
    }
    this.#arrange();
  }

  #offerKeys() {
    const { settings } = this.#app.world;
    const overrides = settings.flatMap(({ key, scopes }) => scopes.map((scope) => `${scope}.${key}`));
    this.#factors.forEach((factor, index) => {
      fill(factor.key, [
        index > 0 && option("", "nothing else"),
        ...settings.map(({ key, label }) => option(key, label)),
        option("plan", "The plan"),
        h("optgroup", { label: "Overrides" }, ...overrides.map((key) => option(key, key))),
      ]);
      this.#plans = [];
      this.#suggest(factor);
    });
  }

  /** @param {{ key: HTMLSelectElement, values: HTMLInputElement }} factor */
  #suggest({ key, values }) {
    const setting = this.#app.world.settings.find((it) => it.key === key.value.split(".").at(-1));
    values.value = setting ? setting.choices.join(", ") || `${setting.min}..${setting.slider[0]}` : "";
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
        h("div", {}, plan.name),
        button("✕", remove, { class: "quiet small", "aria-label": `Remove ${plan.name}` }),
      );
    });
    fill(byId("rival-list"), items);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #addPlan(name, text) {
    const { world, species } = this.#app;
    const whose = world.species.length > 1 ? ` ${world.species[species].key}` : "";
    let unique = name + whose;
    for (let copy = 2; this.#plans.some((plan) => plan.name === unique); copy++)
      unique = `${name}${whose} ${copy}`;
    this.#plans = [...this.#plans, { name: unique, key: world.species[species].plan_key, text }];
    this.#arrange();
  }

  /** @param {File} file */
  async #addFile(file) {
    try {
      this.#addPlan(file.name, await readText(file));
    } catch (error) {
      setText(byId("experiment-error"), `${file.name} did not open. ${complaint(error)}`);
    }
  }
}
