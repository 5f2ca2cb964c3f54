// The scenario menu, the sentence on what to watch, and the switch for comparing side by side.

import { byId, fill, h, onClick, option, renderer, rich } from "../core/dom.js";

/** @import { PresetInfo } from "../generated/wasm.js" */

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountBrief(app, runner) {
  const presets = app.worlds.flatMap((world) => world.presets);
  const menu = byId("preset", "select");
  const custom = h("option", { value: "", hidden: true }, "Your own scenario");
  const groups = app.worlds.map(({ title, presets }) =>
    h("optgroup", { label: title }, ...presets.map((it) => option(it.name, it.title))),
  );
  fill(menu, [custom, ...groups]);
  menu.addEventListener("change", () => {
    const { view } = app;
    app.open(presets.find(({ name }) => name === menu.value)?.link ?? "");
    if (view === "experiments") app.show(view);
  });

  const showBrief = renderer(
    byId("brief-text"),
    (/** @type {[string, PresetInfo | undefined, string]} */ [title, preset, summary]) => [
      title && h("strong", {}, `${title}. `),
      ...(preset
        ? [`${preset.watch} `, h("strong", {}, "Try: "), ...rich(preset.to_try)]
        : [
            h("strong", {}, "Now running: "),
            `${summary}. Click a creature to see why it does what it does.`,
          ]),
    ],
  );
  app.on("scenario", () => {
    const { preset, title, summary } = app.scenario;
    menu.value = preset ?? "";
    showBrief([title, presets.find(({ name }) => name === preset), summary]);
    document.title = title ? `${title} · Animat Lab` : "Animat Lab";
  });

  onClick("pin", () => {
    app.flush();
    app.session.set_pinned(!app.status.is_pinned);
    runner.setRunning(runner.isRunning);
  });
  const showDifferences = renderer(byId("differences"), (/** @type {string[]} */ differences) =>
    (differences.length > 0
      ? differences
      : ["A is pinned. Change a setting or the plan, and B will part from it."]
    ).map((text) => h("li", {}, ...rich(text))),
  );
  app.on("slow", () => {
    const { is_pinned } = app.status;
    byId("pin").setAttribute("aria-pressed", String(is_pinned));
    document.body.classList.toggle("comparing", is_pinned);
    for (const id of ["pinned-board", "live-tag", "differences"]) byId(id).hidden = !is_pinned;
    if (is_pinned) showDifferences(app.session.differences());
  });
}
