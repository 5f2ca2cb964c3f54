// Shows a task's report: headings, text, tables and plots.

import { fill, h, refill, rich, setText } from "../core/dom.js";
import { blockView, turnTablesBack } from "../core/table.js";
import { Plot } from "../play/plot.js";
import { exportChart } from "../sharing/export.js";

/** @import { NamedLink, ReportOptions, Task } from "../generated/wasm.js" */

export class ReportView {
  /** @type {Task | undefined} */
  task;
  /** @type {{ host: HTMLElement, heading: HTMLElement, plot: Plot }[]} Reused, so that plots do not flicker. */
  #figures = [];
  #host;
  #watch;
  #link;

  /**
   * @param {import("../core/app.js").App} app
   * @param {HTMLElement} host
   * @param {() => string} link Opens this task again, for captions.
   * @param {(what: NamedLink) => void} watch
   */
  constructor(app, host, link, watch) {
    this.#watch = watch;
    this.#host = host;
    this.#link = link;
    app.on("slow", () => {
      if (app.view !== "play") for (const { plot } of this.#figures) plot.draw();
    });
    const intro = [...host.children];
    app.on("forgotten", () => {
      this.task?.free();
      this.task = undefined;
      fill(host, intro);
    });
    app.on("crashed", () => {
      this.task = undefined;
      for (const { plot } of this.#figures) plot.chart = undefined;
      fill(host, intro);
    });
  }

  /**
   * Takes charge of `task`, and frees the one before.
   * @param {Task} task
   */
  adopt(task) {
    this.task?.free();
    this.task = task;
    turnTablesBack();
  }

  /** @param {ReportOptions} [analysis] */
  render(analysis) {
    const { task } = this;
    let section = "Results";
    const blocks = task?.report(analysis).map((block) => {
      const { kind, value } = block;
      if (kind === "text" || kind === "table") return blockView(block, section);
      if (kind === "heading") {
        section = value;
        return h("h2", {}, ...rich(value));
      }
      this.#figures[value] ??= this.#newFigure(value);
      const { host, heading, plot } = this.#figures[value];
      plot.show(task.chart(value));
      setText(heading, plot.chart?.title() ?? "");
      host.classList.toggle("has-trials", plot.chart?.has_trials());
      return host;
    });
    refill(this.#host, blocks ?? []);
  }

  /** @param {number} number */
  #newFigure(number) {
    const [host, heading] = [h("div", { class: "plot" }), h("strong")];
    const plot = new Plot(host, heading, () => {
      const chart = this.task?.chart(number);
      if (this.task && chart) exportChart(chart, this.task.caption(chart, this.#link()));
    });
    plot.canvas.addEventListener("click", (event) => {
      const { x, y, scale } = plot.pixelOf(event);
      const trial = plot.chart && this.task?.trial_at(plot.chart, x, y, 48 * scale);
      if (trial) this.#watch(trial);
    });
    return { host, heading, plot };
  }
}
