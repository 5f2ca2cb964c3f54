// Shows a piece of work's report: headings, text, tables and plots.

import { fill, h, rich, setText } from "../core/dom.js";
import { tableView } from "../core/table.js";
import { Plot } from "../play/plot.js";
import { exportChart } from "../sharing/export.js";

/** @import { Analysis, Work } from "../generated/wasm.js" */

export class ReportView {
  /** @type {Work | undefined} */
  work;
  /** @type {{ host: HTMLElement, heading: HTMLElement, plot: Plot }[]} Reused, so that plots do not flicker. */
  #figures = [];
  #host;
  #app;
  #link;

  /**
   * @param {import("../core/app.js").App} app
   * @param {HTMLElement} host
   * @param {() => string} link Opens this work again, for captions.
   */
  constructor(app, host, link) {
    this.#app = app;
    this.#host = host;
    this.#link = link;
    app.on("slow", () => {
      if (app.view !== "play") for (const { plot } of this.#figures) plot.draw();
    });
    app.on("crashed", () => {
      this.work = undefined;
      for (const { plot } of this.#figures) plot.chart = undefined;
      fill(host, []);
    });
  }

  /**
   * Takes charge of `work`, and frees the one before.
   * @param {Work} work
   */
  adopt(work) {
    this.work?.free();
    this.work = work;
  }

  /** @param {Analysis} [analysis] */
  render(analysis) {
    const { work } = this;
    let section = "Results";
    const blocks = work?.report(analysis).map(({ kind, value }) => {
      if (kind === "text") return h("p", {}, ...rich(value));
      if (kind === "table") return tableView(value, `Table: ${section}`, (link) => this.#app.open(link));
      if (kind === "heading") {
        section = value;
        return h("h2", {}, ...rich(value));
      }
      this.#figures[value] ??= this.#newFigure(value);
      const { host, heading, plot } = this.#figures[value];
      plot.show(work.chart(value));
      setText(heading, plot.chart?.title() ?? "");
      host.classList.toggle("has-trials", plot.chart?.has_trials());
      return host;
    });
    fill(this.#host, blocks ?? []);
  }

  /** @param {number} number */
  #newFigure(number) {
    const [host, heading] = [h("div", { class: "plot" }), h("strong")];
    const plot = new Plot(host, heading, () => {
      const chart = this.work?.chart(number);
      if (this.work && chart) exportChart(chart, this.work.caption(chart, this.#link()));
    });
    plot.canvas.addEventListener("click", (event) => {
      const { x, y, scale } = plot.pixelOf(event);
      const link = plot.chart && this.work?.link_at(plot.chart, x, y, 48 * scale);
      if (link) this.#app.open(link, { keepLesson: true });
    });
    return { host, heading, plot };
  }
}
