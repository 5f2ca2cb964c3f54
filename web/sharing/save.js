// Save: the work's plan, behaviours, world, scenario or whole page as a file.

import { CONSTANTS } from "../core/constants.js";
import { byId, onClick } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { chosenBase, sharedContents } from "./links.js";
import { pageCopy } from "./page-copy.js";
import { download, fileName } from "./transfer.js";

/** Each button, with the language and the ending of its file. */
const TEXTS = [
  ["save-lap", "plan", "lap"],
  ["save-behaviours", "behaviours", "behaviours"],
  ["save-world", "world", "world"],
];

/** @param {import("../core/app.js").App} app */
export function mountSave(app) {
  const [dialog, title] = [byId("save-dialog", "dialog"), byId("save-name", "input")];
  title.maxLength = CONSTANTS.longest_title;
  /** Of the species in the editor. */
  const textOfWork = (/** @type {string} */ language) => {
    const world = app.worldOf(app.work);
    const species = app.work.speciesIn(world);
    const found = world.texts.find((it) => (it.species ?? species) === species && it.language === language);
    return { species_key: found?.species_key, text: found ? app.work.histories[found.key].text : "" };
  };
  onClick("save", () => {
    for (const [id, language] of TEXTS)
      byId(id).parentElement?.toggleAttribute("hidden", textOfWork(language).text === "");
    title.value = app.work.session.view().title;
    byId("save-aside").hidden = app.shown === app.work;
    dialog.showModal();
  });
  title.addEventListener("change", () =>
    app.change({ kind: "setting", key: "title", value: title.value.trim() }, app.work),
  );

  /**
   * @param {string} id
   * @param {() => [ending: string, content: string | Promise<string>]} make
   */
  const offer = (id, make) =>
    onClick(id, async () => {
      dialog.close();
      try {
        const [ending, content] = make();
        const [{ title }, world] = [app.work.session.view(), app.worldOf(app.work)];
        download(
          fileName(title || (world.name === CONSTANTS.blank ? world.title : world.name)) + ending,
          await content,
        );
      } catch (error) {
        notify(complaint(error), { isFault: true });
      }
    });
  for (const [id, language, ending] of TEXTS) {
    offer(id, () => {
      const { species_key, text } = textOfWork(language);
      return [`${species_key ? `-${species_key}` : ""}.${ending}`, text];
    });
  }
  offer("save-scenario", () => [".toml", app.work.session.scenario_file()]);
  offer("save-page", () => [
    ".html",
    pageCopy(app.work.session.address("", sharedContents(app, app.work)), chosenBase()),
  ]);
}
