// What marking and tournaments share: a lesson, a class list and a seed, and running the class. The list is never stored or sent.

import { Clerk } from "../core/clerk.js";
import { byId, fill, h, onClick, refill, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { turnTablesBack } from "../core/table.js";
import { Pool } from "../experiments/pool.js";
import { chooseFile, readClassList, readText } from "../sharing/files.js";
import { lessonMenu } from "./lesson-menu.js";
import { ListField } from "./list-field.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @template Class
 * @typedef {object} Handling
 * @property {(services: import("../core/clerk.js").Services, lesson: string, list: string, seed: string) => Promise<Class>} read
 * @property {(it: Class, isBusy: boolean) => Promise<Child[]>} view
 * @property {(it: Class | undefined, isBusy: boolean) => void} showTools
 */

/**
 * @template {import("../experiments/pool.js").Trials} Class
 * @param {import("../core/app.js").App} app
 * @param {string} id Of its panel. Those of its parts hold it.
 * @param {"challenge" | "tournament"} kind
 * @param {Handling<Class>} handling
 */
export function mountClassForm(app, id, kind, { read, view, showTools }) {
  const [error, progress, host] = ["error", "progress", "report"].map((part) => byId(`${id}-${part}`));
  const list = new ListField(byId(`${id}-list`, "textarea"));
  const menu = lessonMenu(app, byId(`${id}-lesson`, "select"), kind);
  const intro = [...host.children];
  const pool = new Pool(progress, kind === "tournament" ? "matches" : "trials");
  /** @type {{ clerk: Clerk, results?: Class } | undefined} It has no results until the list is read. */
  let run;
  /** @type {Promise<unknown>} Files are opened one after another, and a run waits for them. */
  let opening = Promise.resolve();

  const render = async () => {
    const results = run?.results;
    const { isBusy } = pool;
    byId(`cancel-${id}`).hidden = !run || (Boolean(results) && !isBusy);
    showTools(results, isBusy);
    const children = results ? await view(results, isBusy) : intro;
    if (results === run?.results) refill(host, children);
  };
  /** Results beside another list, lesson or seed would be taken for theirs. */
  const outdate = () => {
    pool.abandon();
    run?.clerk.dismiss();
    run = undefined;
    fill(progress, []);
    render();
  };
  const start = async () => {
    await opening;
    if (error.hasChildNodes()) return;
    const lesson = menu.chosen();
    outdate();
    turnTablesBack();
    const clerk = new Clerk();
    run = { clerk };
    fill(progress, [h("progress", { "aria-label": "Reading the list" }), h("span", {}, "Reading the list…")]);
    progress.scrollIntoView({ block: "nearest" });
    render();
    try {
      const seed = byId(`${id}-seed`, "input").value;
      const results = await clerk.ask((services) => read(services, lesson, list.text, seed));
      if (run?.clerk !== clerk) return;
      run.results = results;
      pool.run(results, render);
    } catch (fault) {
      if (run?.clerk !== clerk) return;
      outdate();
      throw fault;
    }
  };
  const showingErrors = async (/** @type {() => unknown} */ action, preface = "") => {
    try {
      fill(error, []);
      await action();
    } catch (fault) {
      fill(error, rich(preface + complaint(fault)));
    }
  };
  onClick(`start-${id}`, () => showingErrors(start));
  onClick(`cancel-${id}`, () => {
    if (!pool.isBusy) outdate();
    else pool.cancel(kind === "tournament" ? "Cancelled." : undefined);
  });

  /** @type {(use: (file: File) => Promise<unknown>) => (file: File) => unknown} */
  const opener = (use) => (file) => {
    opening = opening.then(async () => {
      const note = h("p", { class: "note", role: "status" }, `Opening ${file.name}…`);
      error.before(note);
      await showingErrors(() => use(file).then(outdate), `${file.name} did not open. `);
      note.remove();
    });
  };
  const openList = opener(async (file) => {
    list.text = await readClassList(file);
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
  byId(id)
    .querySelector(".form")
    ?.addEventListener("input", () => {
      fill(error, []);
      outdate();
    });
  app.on("crashed", outdate);
  app.on("forgotten", () => {
    list.text = "";
    outdate();
  });
  return {
    render,
    refresh: menu.refresh,
    withResults: (/** @type {(it: Class) => unknown} */ use) =>
      showingErrors(() => run?.results && use(run.results)),
  };
}
