// The right-hand column: the live plots, the time budget, the ethogram and the inspector.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, isShown, option, setText, styled, whole } from "../core/dom.js";
import { tabs } from "../core/tabs.js";
import { exportChart } from "../sharing/export.js";
import { linkBase } from "../sharing/share.js";
import { mountBudget } from "./budget.js";
import { mountInspector } from "./inspector.js";
import { Plot } from "./plot.js";

/** @import { App } from "../core/app.js" */
/** @import { Runner } from "../core/runner.js" */

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {import("../world/hand.js").Hand} hand
 */
export function mountDetails(app, runner, hand) {
  const labels = {
    "third-plot": "Plots",
    budget: "Time budget",
    ethogram: "Ethogram",
    inspector: "Creature",
  };
  const panels = tabs("details-tabs", labels, () => app.refresh());
  app.on("world", () => {
    const hasMore = app.world.plots.length > 2;
    panels.offer("third-plot", hasMore);
    if (hasMore) panels.choose("third-plot");
  });

  /** @type {number | undefined} */
  let selected;
  let lastHalt = runner.halt;
  app.on("frame", () => {
    const isNew = selected === undefined && app.status.selected !== undefined;
    selected = app.status.selected;
    if (isNew || (runner.halt?.kind === "breakpoint" && runner.halt !== lastHalt)) {
      lastHalt = runner.halt;
      panels.choose("inspector");
    }
  });
  app.on("shown", () => {
    if (panels.current() === "inspector" && app.status.selected === undefined)
      panels.choose(app.world.plots.length > 2 ? "third-plot" : "budget");
  });

  ["first-plot", "second-plot", "third-plot"].forEach((id, slot) => {
    const [heading, menu] = [h("h2"), h("select", { "aria-label": `Plot ${slot + 1}` })];
    app.on("world", () => {
      const { plots } = app.world;
      fill(
        menu,
        plots.map(({ key, title }) => option(key, title)),
      );
      menu.selectedIndex = Math.min(slot, plots.length - 1);
      fill(heading, [plots.length > 2 ? menu : plots[menu.selectedIndex]?.title]);
    });
    menu.addEventListener("change", () => app.refresh());
    livePlot(app, runner, byId(id), heading, () => menu.value);
  });
  livePlot(app, runner, byId("ethogram"), h("h2", { class: "unseen" }, "Ethogram"), () => CONSTANTS.ethogram);
  mountBudget(app);
  mountInspector(app, runner, hand);
}

/**
 * @param {App} app
 * @param {Runner} runner
 * @param {HTMLElement} host
 * @param {HTMLElement} heading
 * @param {() => string} key
 */
function livePlot(app, runner, host, heading, key) {
  const plot = new Plot(host, heading, () => {
    const chart = app.session.chart(key(), true);
    if (chart) exportChart(chart, app.session.caption(chart, linkBase()));
  });
  const cursor = h("div", { class: "cursor", hidden: true }, h("span", { class: "figure" }));
  plot.canvas.after(cursor);
  /** @type {PointerEvent | undefined} */
  let pointer;
  const tickAt = (/** @type {MouseEvent} */ event) => plot.chart?.tick_at(plot.pixelOf(event).x);
  const showValues = () => {
    const pointed = pointer && tickAt(pointer);
    const tick = pointed !== undefined && pointed <= app.status.frontier ? pointed : undefined;
    plot.showValues(app.session.readings(key(), tick));
    cursor.hidden = tick === undefined;
    if (tick === undefined || !pointer) return;
    styled(cursor, { x: `${pointer.offsetX}px` }).classList.toggle("late", pointer.offsetX > 100);
    setText(cursor.children[0], `tick ${whole(tick)}`);
  };

  app.on("slow", () => {
    if (!isShown(host)) return;
    plot.show(app.session.chart(key(), false));
    showValues();
  });
  app.on("crashed", () => {
    plot.chart = undefined;
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    plot.canvas.addEventListener(type, (event) => {
      pointer = type === "pointermove" ? event : undefined;
      showValues();
    });
  }
  plot.canvas.addEventListener("click", (event) => {
    const tick = tickAt(event);
    if (tick !== undefined) runner.goTo(Math.min(tick, app.status.frontier));
  });
}
