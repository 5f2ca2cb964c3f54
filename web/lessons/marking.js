// Marking a class from its links. The list is never stored or sent.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, onClick, option, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { Pool } from "../experiments/pool.js";
import { ReportView } from "../experiments/report.js";
import { read_lesson, Task } from "../generated/wasm.js";
import { chosenBase } from "../sharing/share.js";
import { chooseFile, download, readText } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {{ text: () => string, load: (text: string) => unknown }} author Holds the lesson under "Write a lesson".
 */
export function mountMarking(app, author) {
  const [menu, list] = [byId("marking-lesson", "select"), byId("class-list", "textarea")];
  const pool = new Pool(byId("marking-progress"));
  const report = new ReportView(
    app,
    byId("marking-report"),
    () => "",
    ({ link, name }) => watch(app, link, name),
  );
  const complain = (/** @type {string} */ text) => fill(byId("marking-error"), rich(text));

  const reader = (/** @type {(text: string) => void} */ use) => async (/** @type {File} */ file) => {
    try {
      use(await readText(file));
      complain("");
    } catch (error) {
      complain(`${file.name} did not open. ${complaint(error)}`);
    }
  };
  const loadFile = reader((text) => {
    list.value = text;
  });
  const loadLesson = reader((text) => {
    author.load(text);
    menu.value = "";
  });
  onClick("marking-file", () => chooseFile(loadLesson));
  onClick("class-file", () => chooseFile(loadFile));
  byId("marking").addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    loadFile(file);
  });

  onClick("start-marking", () => {
    try {
      const task = Task.marking(
        menu.value || author.text(),
        list.value,
        byId("marking-seed", "input").value,
        chosenBase(),
      );
      pool.abandon();
      report.adopt(task);
      complain("");
      pool.run(task, () => {
        byId("cancel-marking").hidden = !pool.isBusy;
        byId("marks-csv").hidden = pool.isBusy;
        report.render();
      });
    } catch (error) {
      complain(complaint(error));
    }
  });
  onClick("cancel-marking", () => pool.cancel());
  onClick("marks-csv", () => report.task && download("marks.csv", report.task.csv(false)));
  app.on(["crashed", "forgotten"], () => {
    pool.abandon();
    fill(byId("marking-progress"), []);
    for (const id of ["cancel-marking", "marks-csv"]) byId(id).hidden = true;
  });
  app.on("forgotten", () => {
    list.value = "";
  });

  return {
    refresh() {
      const isOwnEdited = author.text() !== CONSTANTS.lesson_template;
      const chosen = menu.options.length > 0 ? menu.value : isOwnEdited ? "" : undefined;
      const builtIn = CONSTANTS.challenges.map((name) => option(name, read_lesson(name).title));
      fill(menu, [...builtIn, option("", "Your own, from “Write a lesson”")]);
      if (chosen !== undefined) menu.value = chosen;
    },
  };
}
