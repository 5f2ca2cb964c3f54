// The right-hand column: the live plots, the time budget, the ethogram and the inspector.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, isShown, option, setText, styled } from "../core/dom.js";
import { tabs } from "../core/tabs.js";
import { inNextFrame } from "../core/timing.js";
import { whole } from "../core/words.js";
import { exportChart } from "../sharing/export.js";
import { linkBase } from "../sharing/links.js";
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
  const worldsPlots = () => app.declared.plots.filter((plot) => plot.is_worlds);
  const usualPanel = () => (worldsPlots().length > 2 ? "third-plot" : "budget");
  const offerPlots = mountPlotSlots(app, runner, () => panels.show("third-plot"));
  let world = "";
  app.on("declared", () => {
    // Users' own worlds all have one name.
    const identity = app.world.sketch ? app.world.name : app.world.name + app.shown.key;
    const isNewWorld = world !== identity;
    world = identity;
    panels.offer("third-plot", app.declared.plots.length > 2);
    if (isNewWorld && (usualPanel() === "third-plot" || panels.current() === "third-plot"))
      panels.show(usualPanel());
    offerPlots(isNewWorld);
  });

  /** @type {number | undefined} */
  let selected;
  let lastHalt = runner.halt;
  app.on("frame", () => {
    const isNew = selected === undefined && app.status.selected !== undefined;
    selected = app.status.selected;
    if (isNew || (runner.hasStoppedAtCreature && runner.halt !== lastHalt)) {
      lastHalt = runner.halt;
      panels.choose("inspector");
    }
  });
  app.on("shown", () => {
    if (panels.current() === "inspector" && app.status.selected === undefined) panels.choose(usualPanel());
  });

  livePlot(app, runner, byId("ethogram"), h("h2", { class: "unseen" }, "Ethogram"), () => CONSTANTS.ethogram);
  mountBudget(app);
  mountInspector(app, runner, hand);
}

/**
 * The three places for plots, each with a menu. Returns the way to offer what is declared now.
 * @param {App} app
 * @param {Runner} runner
 * @param {() => void} showThird
 */
function mountPlotSlots(app, runner, showThird) {
  const slots = ["first-plot", "second-plot", "third-plot"].map((id, index) => {
    const menu = h("select", { "aria-label": `Plot ${index + 1}` });
    // What is wanted outlasts a rewind to before it was declared.
    const slot = { host: byId(id), heading: h("h2"), menu, wanted: "" };
    menu.addEventListener("change", () => {
      slot.wanted = menu.value;
      app.refresh();
    });
    livePlot(app, runner, byId(id), slot.heading, () => menu.value);
    return slot;
  });
  /** @type {string[]} */
  let written = [];
  return (/** @type {boolean} */ isNewWorld) => {
    const { plots } = app.declared;
    if (isNewWorld) for (const slot of slots) slot.wanted = "";
    // Plots that have just been written are shown, in the places that can best be spared. A world's first two
    // are there already.
    const fresh = plots.filter(
      ({ key, is_written, is_worlds }, index) =>
        is_written && (isNewWorld ? !is_worlds : !written.includes(key) && !(is_worlds && index < 2)),
    );
    written = plots.map(({ key }) => key);
    const hasThird = plots.filter((plot) => plot.is_worlds).length > 2;
    const spare = !hasThird ? [0] : fresh.length > 1 ? [1, 2] : [2];
    for (const [index, { key }] of fresh.slice(0, spare.length).entries()) slots[spare[index]].wanted = key;
    if (fresh.length > 0 && hasThird) showThird();
    slots.forEach(({ host, heading, menu, wanted }, index) => {
      if (index < 2) host.hidden = index >= plots.length;
      fill(
        menu,
        plots.map(({ key, title }) => option(key, title)),
      );
      menu.value = wanted;
      if (menu.selectedIndex < 0) menu.selectedIndex = Math.min(index, plots.length - 1);
      fill(heading, [plots.length > 2 ? menu : plots[menu.selectedIndex]?.title]);
    });
  };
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
    plot.showValues(app.session.legend_values(key(), tick));
    cursor.hidden = tick === undefined;
    if (tick === undefined || !pointer) return;
    styled(cursor, { x: `${pointer.offsetX}px` }).classList.toggle("late", pointer.offsetX > 100);
    setText(cursor.children[0], `tick ${whole(tick)}`);
  };

  const redraw = inNextFrame(() => {
    if (!isShown(host)) return;
    plot.show(app.session.chart(key(), false));
    showValues();
  });
  app.on("slow", redraw.soon);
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
