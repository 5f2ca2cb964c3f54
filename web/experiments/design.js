// The form that describes an experiment.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, option, rich, setText } from "../core/dom.js";
import { read_trials } from "../generated/wasm.js";
import { Factors } from "./factors.js";

/** @import { Experiment } from "../generated/wasm.js" */

/** The other kinds are the names of studies. */
const [SWEEP, SEARCH] = ["", "search"];

export class Design {
  #app;
  #trials = byId("trials", "input");
  /** @type {Map<string, string>} By kind. */
  #typedTrials = new Map();
  #factors;
  #ranges;
  #direction = byId("search-direction", "select");
  #metric = byId("search-metric", "select");
  #required = byId("search-require", "input");
  #budget = byId("search-trials", "input");
  /** @type {HTMLInputElement[]} */
  #kinds = [];
  /** These two are of the work, as the form last saw it. */
  #worldName = "";
  #offered = "";

  /** @param {import("../core/app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#factors = new Factors(app, byId("sweep-factors"), "sweep");
    this.#ranges = new Factors(app, byId("search-ranges"), "search");
    const kinds = [
      { name: SWEEP, title: "Test your own idea", trials: CONSTANTS.sweep_trials },
      { name: SEARCH, title: "Search for the best settings", trials: CONSTANTS.sweep_trials },
      ...CONSTANTS.studies.map(([name, title, trials]) => ({
        name,
        title: `Reproduce ${title.toLowerCase()}`,
        trials,
      })),
    ].map(({ name, title, trials }) => {
      const radio = h("input", { type: "radio", name: "kind", value: name, checked: name === SWEEP });
      radio.addEventListener("change", () => {
        this.#trials.value = this.#typedTrials.get(name) ?? String(trials);
        this.#arrange();
      });
      this.#kinds.push(radio);
      return h("label", { class: "choice" }, radio, title);
    });
    fill(byId("experiment-kinds"), kinds);
    this.#trials.value = String(CONSTANTS.sweep_trials);
    this.#trials.addEventListener("input", () => this.#typedTrials.set(this.#kind, this.#trials.value));

    for (const id of ["sweep-factors", "search-ranges"])
      byId(id).addEventListener("change", () => this.#arrange());
    app.on("work", () => {
      // The page's start need not wait for a form that is not on show.
      if (!this.#worldName && !app.work.experiment) return;
      if (app.worldOf(app.work).name !== this.#worldName) this.#forget();
      this.#offer();
      if (app.work.experiment) this.write(app.work.experiment);
    });
    app.on("forgotten", () => {
      this.#forget();
      this.#offer();
    });
    app.on(["view", "changed"], () => {
      if (app.view !== "experiments") return;
      this.#offer();
      const { latest_summary, seed } = app.work.session.view();
      setText(byId("sweep-base"), `Starts from your work: ${latest_summary}, with seeds from ${seed}.`);
      this.#arrange();
    });
  }

  get #kind() {
    return this.#kinds.find((radio) => radio.checked)?.value ?? SWEEP;
  }

  /** @returns {Experiment} */
  read() {
    if (this.#kind === SEARCH) {
      const search = {
        metric: this.#metric.value,
        minimise: this.#direction.value === "lowest",
        require: [this.#required.value],
      };
      return {
        vary: this.#ranges.read().vary,
        search,
        trials: read_trials(this.#budget.value || this.#budget.placeholder),
      };
    }
    const trials = read_trials(this.#trials.value);
    return this.#kind === SWEEP ? { ...this.#factors.read(), trials } : { reproduce: this.#kind, trials };
  }

  /** @param {Experiment} experiment */
  write({ reproduce, search, vary = [], plans = [], trials = CONSTANTS.sweep_trials }) {
    this.#offer();
    for (const radio of this.#kinds) radio.checked = radio.value === (reproduce ?? (search ? SEARCH : SWEEP));
    if (search) {
      this.#ranges.write(vary, []);
      this.#metric.value = search.metric ?? "";
      this.#direction.value = search.minimise ? "lowest" : "highest";
      this.#required.value = search.require?.join(" and ") ?? "";
      this.#budget.value = trials === CONSTANTS.search_trials * vary.length ? "" : String(trials);
    } else {
      this.#trials.value = String(trials);
      this.#typedTrials.set(this.#kind, this.#trials.value);
      if (!reproduce) this.#factors.write(vary, plans);
    }
    this.#arrange();
  }

  #forget() {
    this.#factors.forget();
    this.#ranges.forget();
    this.#offered = this.#required.value = this.#budget.value = "";
    fill(this.#metric, []);
  }

  #offer() {
    const [declared, world] = [this.#app.work.session.declared(true), this.#app.worldOf(this.#app.work)];
    const offered = JSON.stringify([declared, world.texts.map(({ key }) => key)]);
    if (offered === this.#offered) return;
    [this.#offered, this.#worldName] = [offered, world.name];
    this.#factors.offer(declared, world.texts);
    this.#ranges.offer(declared, world.texts);
    const keys = declared.measures.map(([key]) => key);
    const chosen = keys.includes(this.#metric.value) ? this.#metric.value : world.headline;
    fill(
      this.#metric,
      declared.measures.map(([key, label]) => option(key, `${label} (${key})`)),
    );
    this.#metric.value = chosen;
    setText(byId("search-example"), keys.includes("dead") ? "dead<=0" : `${keys[0]}>=10`);
  }

  #arrange() {
    const kind = this.#kind;
    byId("sweep-design").hidden = kind !== SWEEP;
    byId("search-design").hidden = kind !== SEARCH;
    byId("sweep-base").hidden = kind !== SWEEP && kind !== SEARCH;
    this.#trials.parentElement?.toggleAttribute("hidden", kind === SEARCH);
    this.#budget.placeholder = String(CONSTANTS.search_trials * this.#ranges.keys.length);

    const idle = new Map(this.#app.scenario.idle);
    const factors = { [SWEEP]: this.#factors, [SEARCH]: this.#ranges }[kind];
    const keys = factors?.keys.filter((key) => idle.has(key)) ?? [];
    fill(byId("sweep-idle"), rich(keys.map((key) => `\`${key}\` has no effect ${idle.get(key)}.`).join(" ")));
    factors?.dim(idle);
  }
}
