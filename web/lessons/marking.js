// Marking a class from its links.

import { byId, fill, onClick, option } from "../core/dom.js";
import { blockView } from "../core/table.js";
import { linkBase } from "../sharing/links.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { mountClassForm } from "./class-form.js";

/**
 * Returns the way to list the challenges afresh.
 * @param {import("../core/app.js").App} app
 */
export function mountMarking(app) {
  const assignment = byId("marks-assignment", "select");
  /** @type {import("../core/table.js").Opener} */
  const open = (link, [line]) => watch(app, link, `the submission on line ${line.text}`);

  const { refresh, withResults } = mountClassForm(app, "marking", "challenge", {
    async read(services, lesson, list, seed) {
      const marks = await services.marks(lesson, list, seed, linkBase());
      const names = await marks.assignments();
      fill(assignment, [option("", "Choose the assignment…"), ...names.map((name) => option(name, name))]);
      assignment.hidden = names.length === 0;
      if (names.length === 1) assignment.value = names[0];
      return marks;
    },
    view: async (marks) => (await marks.report()).map((block) => blockView(block, "Marks", open)),
    showTools: (marks, isBusy) => byId("marks-tools").toggleAttribute("hidden", isBusy || !marks),
  });
  onClick("marks-csv", () => withResults(async (marks) => download("marks.csv", await marks.csv())));
  onClick("marks-gradebook", () =>
    withResults(async (marks) =>
      download("gradebook.csv", await marks.gradebook(assignment.value || undefined)),
    ),
  );
  return refresh;
}
