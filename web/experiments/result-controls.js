// The controls over a sweep's results: what is measured, tested and drawn.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, option } from "../core/dom.js";

/** @import { Order, Place, ReportOptions, Task } from "../generated/wasm.js" */

const CONFIDENCES = [90, 95, 99, 99.9, 99.995];
/** @type {Record<Place, string>} */
const PLACES = {
  axis: "along the axis",
  colours: "in colours",
  panels: "in panels",
  averaged: "averaged over",
};

export class ResultControls {
  /** @type {ReportOptions} Only what the user has chosen. */
  options = {};
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    /** @type {Record<string, (value: string) => ReportOptions>} */
    const readers = {
      metric: (metric) => ({ metric }),
      confidence: (level) => ({ confidence: Number(level) }),
      tested: (tested) => ({ tested }),
      against: (which) => ({ stepwise: which === "previous" }),
      order: (order) => ({ order: /** @type {Order} */ (order) || undefined }),
      // Time takes the axis, so the factors find their places anew.
      when: (when) => ({ over_time: when === "time", places: [], heat_map: undefined }),
    };
    for (const [id, read] of Object.entries(readers))
      byId(id).addEventListener("change", () => this.#choose(read(byId(id, "select").value)));
  }

  /**
   * The choices that still make sense for another sweep.
   * @param {boolean} hasSameFactors
   */
  carriedOver(hasSameFactors) {
    return hasSameFactors
      ? this.options
      : { ...this.options, tested: undefined, places: [], heat_map: undefined };
  }

  /**
   * @param {Task} task
   * @param {string} headline
   */
  show(task, headline) {
    const settled = task.settle(this.options);
    const {
      metric,
      confidence = CONSTANTS.confidence,
      stepwise,
      order,
      over_time,
      tested,
      places = [],
    } = settled;
    /** @type {[id: string, value: string, choices?: string[][]][]} */
    const controls = [
      ["metric", metric ?? headline, task.measures().map(([key, label]) => [key, `${label} (${key})`])],
      [
        "confidence",
        String(confidence),
        [...new Set([...CONFIDENCES, confidence])].map((it) => [String(it), `${it}%`]),
      ],
      ["tested", tested ?? "", places.map(([key]) => [key, key])],
      ["against", stepwise ? "previous" : "first"],
      ["order", order ?? ""],
      ["when", over_time ? "time" : "end"],
    ];
    for (const [id, value, choices] of controls) {
      if (choices)
        fill(
          byId(id),
          choices.map(([key, label]) => option(key, label)),
        );
      byId(id, "select").value = value;
    }
    byId("tested").parentElement?.toggleAttribute("hidden", places.length < 2);
    const focused = [...byId("places").children].findIndex((it) => it.contains(document.activeElement));
    fill(byId("places"), places.length < 2 ? [] : this.#placeControls(settled));
    /** @type {HTMLElement | undefined} */ (byId("places").children[focused])?.focus();
  }

  /** @param {ReportOptions} change */
  #choose(change) {
    this.options = { ...this.options, ...change };
    this.#onChange();
  }

  /** @param {ReportOptions} settled */
  #placeControls({ places = [], heat_map, over_time }) {
    const offered = Object.entries({ ...PLACES, ...(heat_map && { colours: "up the side" }) }).slice(
      over_time ? 1 : 0,
    );
    const menus = places.map(([key, from]) => {
      const menu = h(
        "select",
        { "aria-label": `Where ${key} goes` },
        ...offered.map(([place, words]) => option(place, words)),
      );
      menu.value = from;
      menu.addEventListener("change", () => {
        const to = /** @type {Place} */ (menu.value);
        // There is one axis, so whichever factor was in the way takes this one's place.
        const displaced = [from, to].includes("axis")
          ? places.find(([, place]) => place === to)?.[0]
          : undefined;
        const moved = (/** @type {string} */ other, /** @type {Place} */ place) =>
          other === key ? to : other === displaced ? from : place;
        this.#choose({ places: places.map(([other, place]) => [other, moved(other, place)]), heat_map });
      });
      return h("label", {}, h("code", {}, key), " ", menu);
    });
    const box = h("input", { type: "checkbox", checked: heat_map });
    box.addEventListener("change", () => this.#choose({ places, heat_map: box.checked }));
    return [...menus, heat_map !== undefined && h("label", {}, box, " Heat map")];
  }
}
