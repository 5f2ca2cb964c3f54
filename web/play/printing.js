// What paper needs that the screen does not show: every text in full, and every setting.

import { byId, fill, h } from "../core/dom.js";

/** @param {import("../core/app.js").App} app */
export function mountPrinting(app) {
  const prepare = () => {
    const { world, declared, scenario, session } = app;
    const settings = scenario.values
      .filter(([, value]) => value !== "")
      .map(([key, value]) => {
        const label = declared.settings.find((setting) => setting.key === key)?.label ?? key;
        return h("li", {}, `${label}: `, h("strong", {}, value));
      });
    fill(byId("printout"), [
      h("h2", {}, `Settings at tick ${app.status.tick}`),
      h("ul", {}, h("li", {}, "Seed: ", h("strong", {}, String(scenario.seed))), ...settings),
      ...world.texts
        .filter(({ key }) => session.text(key).text)
        .flatMap(({ key, noun }) => [h("h2", {}, `The ${noun}`), h("pre", {}, session.text(key).text)]),
    ]);
  };
  addEventListener("beforeprint", prepare);
  matchMedia("print").addEventListener("change", prepare);
}
