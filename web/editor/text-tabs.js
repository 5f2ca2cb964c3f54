// Which text is in the editor: the tabs for the plan, the behaviours and the tree, and a button for each species.

import { byId } from "../core/dom.js";
import { segments, tabs } from "../core/tabs.js";

const LABELS = { plan: "Plan", behaviours: "Behaviours", tree: "Tree" };

/** @param {import("../core/app.js").App} app */
export function mountTextTabs(app) {
  const follow = () => {
    app.edit(app.textOf(panels.current() === "behaviours" ? "behaviours" : "plan").key);
    app.refresh();
  };
  const panels = tabs("plan-tabs", LABELS, follow, { plan: "editor", behaviours: "editor" });

  app.on(["scenario", "editing"], () => {
    const { editing, scenario, shown, session } = app;
    const isBroken = (/** @type {{ key: string }} */ { key }) => scenario.broken.includes(key);
    const { key } = app.textOf("behaviours");
    // In a challenge that takes none, there is nothing to see.
    panels.offer("behaviours", shown.mayChange(key) || editing.key === key || session.text(key).text !== "");
    if (panels.current() !== "tree" || editing.language !== "plan") panels.show(editing.language);
    for (const language of /** @type {const} */ (["plan", "behaviours"]))
      panels.tab(language).classList.toggle("broken", isBroken(app.textOf(language)));

    const texts = app.world.texts.filter(({ language }) => language === editing.language);
    const names = texts.map(({ species_key: name }) => name[0].toUpperCase() + name.slice(1));
    segments(byId("species"), names.length > 1 ? names : [], editing.species, (index) =>
      app.edit(texts[index].key),
    );
    byId("species")
      .querySelectorAll("button")
      .forEach((segment, index) => {
        segment.classList.toggle(
          "broken",
          app.world.texts.some((it) => it.species === index && isBroken(it)),
        );
      });
    byId("text").setAttribute("aria-label", LABELS[editing.language]);
  });

  return {
    isTreeShown: () => panels.current() === "tree",
    showTree: () => panels.choose("tree"),
    showText: () => panels.choose(app.editing.language),
  };
}
