// The form that marking and tournaments share: a lesson, a class list and a seed. The list is never stored or sent.

import { byId, fill, onClick, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { chooseFile, readClassList, readText } from "../sharing/files.js";
import { lessonMenu } from "./lesson-menu.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {string} id Of its panel. Those of its parts begin with it.
 * @param {"challenge" | "tournament"} kind
 * @param {() => void} outdate Results beside another list, lesson or seed would be taken for theirs.
 */
export function mountClassForm(app, id, kind, outdate) {
  const [list, seed, error] = [
    byId(`${id}-list`, "textarea"),
    byId(`${id}-seed`, "input"),
    byId(`${id}-error`),
  ];
  const menu = lessonMenu(app, byId(`${id}-lesson`, "select"), kind);

  const attempt = async (/** @type {() => unknown} */ action, preface = "") => {
    try {
      fill(error, []);
      await action();
    } catch (fault) {
      fill(error, rich(preface + complaint(fault)));
    }
  };
  /** @type {(use: (file: File) => Promise<unknown>) => (file: File) => unknown} */
  const opener = (use) => (file) => attempt(() => use(file).then(outdate), `${file.name} did not open. `);
  const openList = opener(async (file) => {
    list.value = await readClassList(file);
  });
  onClick(`${id}-lesson-file`, () =>
    chooseFile(opener(async (file) => menu.add(file.name, await readText(file)))),
  );
  onClick(`${id}-list-file`, () => chooseFile(openList));
  byId(id).addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openList(file);
  });
  byId(id).querySelector(".form")?.addEventListener("input", outdate);
  app.on("forgotten", () => {
    list.value = "";
    outdate();
  });
  return {
    attempt,
    refresh: menu.refresh,
    read: () => /** @type {const} */ ([menu.chosen(), list.value, seed.value]),
  };
}
