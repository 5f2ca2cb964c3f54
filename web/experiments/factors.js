// What a sweep or a search varies: a row for each factor, and an empty one for the next.

import { fill, h, option } from "../core/dom.js";
import { Versions } from "./versions.js";

/** @import { Declared, NamedPlan, TextInfo } from "../generated/wasm.js" */
/** @typedef {{ key: HTMLSelectElement, values: HTMLInputElement, element: HTMLElement }} Row */

/** @type {Record<"sweep" | "search", (place: number) => string[]>} The labels of a row's two fields. */
const LABELS = {
  sweep: (place) =>
    [
      ["Vary", "Values"],
      ["And vary", "Its values"],
    ][place - 1] ?? [`Factor ${place}`, `Values of factor ${place}`],
  search: (place) =>
    [
      ["By changing", "Range"],
      ["And changing", "Its range"],
    ][place - 1] ?? [`Setting ${place}`, `Range of setting ${place}`],
};

export class Factors {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Declared | undefined} */
  #declared;
  /** @type {TextInfo[]} Those that can be varied. */
  #texts = [];
  /** @type {Map<string, string>} The values last typed for each setting. */
  #typed = new Map();
  /** @type {Map<string, Versions>} Those listed for each text. */
  #versions = new Map();
  #app;
  #host;
  #kind;

  /**
   * @param {import("../core/app.js").App} app
   * @param {HTMLElement} host
   * @param {keyof typeof LABELS} kind
   */
  constructor(app, host, kind) {
    this.#app = app;
    this.#host = host;
    this.#kind = kind;
  }

  get keys() {
    return this.#rows.map(({ key }) => key.value).filter(Boolean);
  }

  forget() {
    this.#typed.clear();
    this.#versions.clear();
    this.#rows = [];
  }

  /**
   * What is chosen stays, for as long as the work declares it.
   * @param {Declared} declared
   * @param {TextInfo[]} texts
   */
  offer(declared, texts) {
    this.#declared = declared;
    this.#texts = this.#kind === "sweep" ? texts.filter(({ language }) => language !== "world") : [];
    this.#show(this.keys);
  }

  read() {
    const chosen = this.#rows.filter(({ key }) => key.value);
    const versions = chosen.map(({ key }) => this.#versions.get(key.value)?.plans);
    if (versions.some((plans) => plans && plans.length < 2))
      throw new Error("Add at least two versions to compare.");
    return {
      vary: chosen.map(({ key, values }, index) =>
        versions[index] ? key.value : `${key.value}=${values.value}`,
      ),
      plans: versions.flatMap((plans) => plans ?? []),
    };
  }

  /**
   * @param {string[]} vary
   * @param {NamedPlan[]} plans
   */
  write(vary, plans) {
    const keys = vary.map((entry) => {
      const [key, values] = entry.split(/=(.*)/s);
      if (values !== undefined) {
        this.#typed.set(key.trim().toLowerCase(), values);
        return key.trim().toLowerCase();
      }
      const text = this.#texts.find((it) => it.key === key);
      const isOwn = (/** @type {NamedPlan} */ plan) =>
        plan.key === key || (!text && !vary.includes(plan.key));
      this.#versions.set(key, new Versions(this.#app, text, plans.filter(isOwn)));
      return key;
    });
    this.#show(keys, true);
  }

  /** @param {Map<string, string>} idle */
  dim(idle) {
    for (const choice of this.#host.querySelectorAll("option"))
      choice.classList.toggle("idle", idle.has(choice.value));
  }

  /**
   * @param {string[]} keys
   * @param {boolean} [keepsAll] Whether even those that the work does not declare stay, as a link's must.
   */
  #show(keys, keepsAll = false) {
    const offered = [...h("select", {}, ...this.#options()).options].map(({ value }) => value);
    const kept = keys.filter((key) => keepsAll || offered.includes(key));
    const focused = this.#rows.findIndex(({ key }) => key === document.activeElement);
    this.#rows = [...(kept.length > 0 ? kept : offered.slice(0, 1)), ""].map((key, index) =>
      this.#row(key, index + 1, offered),
    );
    fill(
      this.#host,
      this.#rows.map(({ element }) => element),
    );
    this.#rows[Math.min(focused, this.#rows.length - 1)]?.key.focus();
  }

  #options() {
    const { settings = [], overrides = [], owners = [] } = this.#declared ?? {};
    const [own, isOneSpecies] = [new Map(owners), this.#texts.length <= 2];
    const options = (/** @type {boolean} */ areOwn) =>
      settings.filter(({ key }) => own.has(key) === areOwn).map(({ key, label }) => option(key, label));
    return [
      ...options(false),
      own.size > 0 && h("optgroup", { label: "Your own" }, ...options(true)),
      ...this.#texts.map(({ key, language, species_key }) =>
        option(key, `The ${language}${isOneSpecies ? "" : ` of the ${species_key}`}`),
      ),
      overrides.length > 0 &&
        h("optgroup", { label: "Overrides" }, ...overrides.map(([key]) => option(key, key))),
    ];
  }

  /**
   * @param {string} chosen
   * @param {number} place From 1.
   * @param {string[]} offered
   */
  #row(chosen, place, offered) {
    const isForeign = chosen !== "" && !offered.includes(chosen);
    const key = h(
      "select",
      {},
      place > 1 && option("", "nothing else"),
      ...this.#options(),
      isForeign && option(chosen, chosen),
    );
    const text = this.#texts.find((it) => it.key === chosen);
    if (text && !this.#versions.has(chosen)) this.#versions.set(chosen, new Versions(this.#app, text, []));
    const versions = this.#versions.get(chosen);
    const values = h("input", {
      type: "text",
      id: `${this.#kind}-values-${place}`,
      autocomplete: "off",
      disabled: !chosen,
    });
    [key.value, values.value] = [chosen, this.#typed.get(chosen) ?? this.#suggestion(chosen, place)];
    key.addEventListener("change", () => {
      this.#show(this.keys, true);
      this.#host.dispatchEvent(new Event("change"));
    });
    values.addEventListener("input", () => this.#typed.set(chosen, values.value));
    const [keyLabel, valuesLabel] = LABELS[this.#kind](place);
    const fields = [h("label", {}, keyLabel, key), !versions && h("label", {}, valuesLabel, values)];
    const element = h(
      "div",
      { class: "stack" },
      h("div", { class: versions ? "pair single" : "pair" }, ...fields),
      versions?.element,
    );
    return { key, values, element };
  }

  /**
   * @param {string} key
   * @param {number} place
   */
  #suggestion(key, place) {
    const shared = new Map(this.#declared?.overrides).get(key) ?? key;
    const setting = this.#declared?.settings.find((it) => it.key === shared);
    if (!setting) return "";
    const {
      choices,
      min,
      slider: [top],
    } = setting;
    if (choices.length > 0)
      return this.#kind === "sweep" ? choices.join(", ") : `${choices[0]}..${choices.at(-1)}`;
    // Each factor multiplies the trials, so the later ones begin with fewer values.
    return this.#kind === "sweep" && place > 2 ? `${min}, ${top}` : `${min}..${top}`;
  }
}
