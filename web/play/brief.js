// The scenario menu, and the sentence on what to watch.

import { byId, fill, h, option, renderer, rich } from "../core/dom.js";
import { startAfresh } from "../work/desk.js";

/** @import { PresetInfo } from "../generated/wasm.js" */

/** @param {import("../core/app.js").App} app */
export function mountBrief(app) {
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
    (
      /** @type {[string, PresetInfo | undefined, string, string[], boolean]} */ [
        title,
        preset,
        summary,
        broken,
        isB,
      ],
    ) => [
      title && h("strong", {}, `${title}. `),
      ...(preset
        ? [`${preset.watch} `, h("strong", {}, "Try: "), ...rich(preset.to_try)]
        : [
            h("strong", {}, isB ? "Now running in B: " : "Now running: "),
            `${summary}. `,
            broken.length > 0
              ? `Your ${broken.join(" and ")} cannot run until the errors are fixed.`
              : "Click a creature to see why it does what it does.",
          ]),
    ],
  );
  app.on(["scenario", "changed"], () => {
    const { preset, title, summary, broken } = app.scenario;
    const nouns = app.world.texts.filter(({ key }) => broken.includes(key)).map(({ noun }) => noun);
    custom.text = app.shown.name ? "What you are viewing" : "Your own scenario";
    menu.value = preset ?? "";
    // A preset's sentence would not say which side it is about.
    const known = app.status.is_pinned ? undefined : presets.find(({ name }) => name === preset);
    showBrief([title, known, summary, nouns, app.status.is_pinned]);
    document.title = title ? `${title} · Animat Lab` : "Animat Lab";
  });
}
