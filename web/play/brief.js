// The button that names the scenario, and the sentence on what to watch.

import { byId, h, redrawer, rich, setText } from "../core/dom.js";
import { mountGallery } from "./gallery.js";

/** @import { PresetInfo } from "../generated/wasm.js" */

/** @param {import("../core/app.js").App} app */
export function mountBrief(app) {
  mountGallery(app);
  const showBrief = redrawer(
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
    const match = app.world.presets.find(({ name }) => name === preset);
    const own = app.world.sketch ? "Your own scenario" : `Your own: ${app.world.title}`;
    setText(byId("preset-title"), match?.title ?? (app.shown.name ? "What you are viewing" : own));
    // A preset's sentence would not say which side it is about.
    const known = app.status.is_pinned ? undefined : match;
    showBrief([title, known, summary, nouns, app.status.is_pinned]);
    document.title = title ? `${title} · Animat Lab` : "Animat Lab";
  });
}
