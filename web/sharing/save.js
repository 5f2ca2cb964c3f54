// Save: the plan, the scenario, the whole page or the series, as a file.

import { byId, onClick } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { pageCopy } from "./page-copy.js";
import { chosenBase } from "./share.js";
import { download, fileName } from "./transfer.js";

/** @param {import("../core/app.js").App} app */
export function mountSave(app) {
  const [dialog, title] = [byId("save-dialog", "dialog"), byId("save-name", "input")];
  onClick("save", () => {
    app.flush();
    title.value = app.scenario.title;
    dialog.showModal();
  });
  title.addEventListener("change", () => app.set("title", title.value.trim()));

  /**
   * @param {string} id
   * @param {() => [ending: string, content: string]} make
   */
  const offer = (id, make) =>
    onClick(id, () => {
      dialog.close();
      try {
        const [ending, content] = make();
        download(fileName(app.scenario.title || app.world.name) + ending, content);
      } catch (error) {
        notify(complaint(error), { isFault: true });
      }
    });
  offer("save-lap", () => [`-${app.world.species[app.species].key}.lap`, app.texts[app.species]]);
  offer("save-scenario", () => [".toml", app.session.scenario_file()]);
  offer("save-page", () => [".html", pageCopy(app.session.address("", app.linkOptions()), chosenBase())]);
  offer("save-series", () => ["-series.csv", app.session.series_csv()]);
}
