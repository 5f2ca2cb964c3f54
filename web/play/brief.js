// The scenario menu, the sentence on what to watch, and the switch for comparing side by side.

import { byId, fill, h, onClick, option, renderer, rich } from "../core/dom.js";
import { startAfresh } from "../work/desk.js";

/** @import { PresetInfo } from "../generated/wasm.js" */

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountBrief(app, runner) {
  const presets = app.worlds.flatMap((world) => world.presets);
  const menu = byId("preset", "select");
  const custom = h("option", { value: "", hidden: true });
  const groups = app.worlds.map(({ title, presets }) =>
    h("optgroup", { label: title }, ...presets.map((it) => option(it.name, it.title))),
  );
  fill(menu, [custom, ...groups]);
  menu.addEventListener("change", () =>
    startAfresh(app, presets.find(({ name }) => name === menu.value)?.link ?? ""),
  );

  const showBrief = renderer(
    byId("brief-text"),
    (/** @type {[string, PresetInfo | undefined, string, string[]]} */ [title, preset, summary, broken]) => [
      title && h("strong", {}, `${title}. `),
      ...(preset
        ? [`${preset.watch} `, h("strong", {}, "Try: "), ...rich(preset.to_try)]
        : [
            h("strong", {}, "Now running: "),
            `${summary}. `,
            broken.length > 0
              ? `Your ${broken.join(" and ")} cannot run until ${broken.length > 1 ? "their" : "its"} errors are fixed.`
              : "Click a creature to see why it does what it does.",
          ]),
    ],
  );
  app.on(["scenario", "changed"], () => {
    const { preset, title, summary, broken } = app.scenario;
    const nouns = app.world.texts.filter(({ key }) => broken.includes(key)).map(({ noun }) => noun);
    custom.text = app.shown.name ? "What you are viewing" : "Your own scenario";
    menu.value = preset ?? "";
    showBrief([title, presets.find(({ name }) => name === preset), summary, nouns]);
    document.title = title ? `${title} · Animat Lab` : "Animat Lab";
  });

  onClick("pin", () =>
    runner.command((session) => session.set_pinned(!app.status.is_pinned), { isRunning: runner.isRunning }),
  );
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
