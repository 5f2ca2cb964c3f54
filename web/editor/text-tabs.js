// Which text is in the editor: the tabs for the plan, the behaviours, the world and the tree, and a button for each species.

import { byId } from "../core/dom.js";
import { segments, tabs } from "../core/tabs.js";
import { showSketch } from "./sketch.js";

/** A world has a text or a sketch, so only one of those two tabs is offered. */
const LABELS = { plan: "Plan", behaviours: "Behaviours", world: "World", sketch: "World", tree: "Tree" };

/** @param {import("../core/app.js").App} app */
export function mountTextTabs(app) {
  const follow = () => {
    const tab = panels.current();
    app.edit(app.textOf(tab === "behaviours" || tab === "world" ? tab : "plan").key);
    app.refresh();
    update();
  };
  const panels = tabs("plan-tabs", LABELS, follow, { plan: "editor", behaviours: "editor", world: "editor" });

  const update = () => {
    const { editing, scenario, shown, session, world } = app;
    const isBroken = (/** @type {{ key: string }} */ { key }) => scenario.broken.includes(key);
    const { key } = app.textOf("behaviours");
    // In a challenge that takes none, there is nothing to see.
    const hasBehaviours = shown.mayChange(key) || editing.key === key || session.text(key).text !== "";
    const hasSpecies = world.species_count > 0;
    const offers = {
      plan: hasSpecies,
      behaviours: hasSpecies && hasBehaviours,
      world: !world.sketch,
      sketch: Boolean(world.sketch),
      tree: hasSpecies,
    };
    for (const [tab, isOffered] of Object.entries(offers)) panels.tab(tab).hidden = !isOffered;
    const isAside = ["tree", "sketch"].includes(panels.current()) && !panels.tab(panels.current()).hidden;
    if (!isAside || editing.language !== "plan") panels.show(editing.language);
    for (const language of /** @type {const} */ (["plan", "behaviours", "world"]))
      panels.tab(language).classList.toggle("broken", isBroken(app.textOf(language)));
    const isSketched = panels.current() === "sketch";
    byId("plan").classList.toggle("sketched", isSketched);
    if (isSketched) showSketch(app);

    const texts = world.texts.filter(({ language }) => language === editing.language && !isSketched);
    const names = texts.map(({ species_key: name = "" }) =>
      name.replace(/^./u, (first) => first.toUpperCase()),
    );
    segments(byId("species"), names.length > 1 ? names : [], app.species, (index) =>
      app.edit(texts[index].key),
    );
    byId("species")
      .querySelectorAll("button")
      .forEach((segment, index) => {
        segment.classList.toggle(
          "broken",
          world.texts.some((it) => it.species === index && isBroken(it)),
        );
      });
    byId("text").setAttribute("aria-label", LABELS[editing.language]);
  };
  app.on(["scenario", "editing"], update);

  return {
    isTreeShown: () => panels.current() === "tree",
    showTree: () => panels.choose("tree"),
    showText: () => panels.choose(app.editing.language),
  };
}
