// One plot on the page: a canvas that Rust draws on, with its title and legend in HTML.

import { fitCanvas, followSize, widthOf } from "../core/canvas.js";
import { button, h, redrawer, setText, styled } from "../core/dom.js";
import { theme } from "../core/theme.js";

/** @import { Chart, LegendEntry } from "../generated/wasm.js" */

/** In a narrow plot. A key's line and its value take about as much room as so many letters. */
const [MOST_LETTERS_IN_A_ROW, KEY_LETTERS] = [34, 6];

export class Plot {
  canvas = h("canvas", { role: "img" });
  /** @type {Chart | undefined} */
  chart;
  #showLegend;
  #fontSize = 0;
  #legend = h("ul", { class: "legend" });

  /**
   * @param {HTMLElement} host
   * @param {HTMLElement} heading
   * @param {() => void} onExport
   */
  constructor(host, heading, onExport) {
    this.#showLegend = redrawer(this.#legend, (/** @type {LegendEntry[]} */ keys) => keys.map(legendItem));
    this.exportButton = button("Export", onExport, {
      class: "quiet small",
      title: "Its table, caption, SVG, PNG and CSV",
    });
    host.append(
      h("div", { class: "plot-head" }, heading, this.#legend, this.exportButton),
      h("div", { class: "plot-area" }, this.canvas),
    );
    followSize(this.canvas, () => {
      this.#fontSize = Number.parseFloat(getComputedStyle(this.canvas).fontSize);
      this.draw();
    });
  }

  /**
   * Takes charge of `chart`, and frees the one before.
   * @param {Chart | undefined} chart
   */
  show(chart) {
    this.chart?.free();
    this.chart = chart;
    if (!chart) return;
    const keys = chart.legend();
    this.#showLegend(keys);
    const length = keys.reduce((sum, { label }) => sum + label.length + KEY_LETTERS, chart.title().length);
    this.#legend.classList.toggle("long", keys.length > 2 || length > MOST_LETTERS_IN_A_ROW);
    this.canvas.setAttribute("aria-label", `${chart.title()}. The Export button gives its table.`);
    this.exportButton.setAttribute("aria-label", `Export ${chart.title()}`);
    this.draw();
  }

  draw() {
    if (widthOf(this.canvas) === 0) return;
    // plotters works in whole pixels, so at the screen's own size its lines would be jagged.
    const scale = fitCanvas(this.canvas, devicePixelRatio < 2 ? 2 * devicePixelRatio : devicePixelRatio);
    Object.assign(this.canvas.getContext("2d") ?? {}, { lineJoin: "round" });
    this.chart?.draw(this.canvas, theme.isDark, scale, this.#fontSize);
  }

  /** @param {string[]} values One for each of the legend's first keys. */
  showValues(values) {
    this.#legend.querySelectorAll("b").forEach((slot, index) => {
      setText(slot, values[index] ?? "");
    });
  }

  /**
   * Where a click fell, in the pixels that the chart was drawn in.
   * @param {MouseEvent} event
   */
  pixelOf({ offsetX, offsetY }) {
    const scale = this.canvas.width / this.canvas.clientWidth;
    return { x: offsetX * scale, y: offsetY * scale, scale };
  }
}

/** @param {LegendEntry} key */
function legendItem({ label, pen }) {
  const sample = h("span", {
    class: pen.width === 0 ? "swatch dot" : pen.dashed ? "stroke dashed" : "stroke",
  });
  return h(
    "li",
    {},
    styled(sample, { tone: `var(--${pen.tone})`, opacity: pen.opacity, width: `${pen.width * 1.25}px` }),
    label,
    h("b", { class: "figure" }),
  );
}
