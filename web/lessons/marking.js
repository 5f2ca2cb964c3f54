// Marking a class from its links.

import { byId, fill, h, onClick, option, rich } from "../core/dom.js";
import { tableView } from "../core/table.js";
import { Pool } from "../experiments/pool.js";
import { Marks } from "../generated/wasm.js";
import { linkBase } from "../sharing/share.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { mountClassForm } from "./class-form.js";

/**
 * Returns the way to list the challenges afresh.
 * @param {import("../core/app.js").App} app
 */
export function mountMarking(app) {
  const [host, assignment] = [byId("marking-report"), byId("marks-assignment", "select")];
  const intro = [...host.children];
  const pool = new Pool(byId("marking-progress"));
  /** @type {Marks | undefined} */
  let marks;

  const render = () => {
    byId("cancel-marking").hidden = !pool.isBusy;
    byId("marks-tools").hidden = pool.isBusy || !marks;
    const blocks = marks?.report().map(({ kind, value }) => {
      if (kind !== "table") return h("p", {}, ...rich(String(value)));
      return tableView(value, "Table: Marks", (link, [line]) =>
        watch(app, link, `the submission on line ${line.text}`),
      );
    });
    fill(host, blocks ?? intro);
  };
  const outdate = () => {
    pool.abandon();
    marks?.free();
    marks = undefined;
    fill(byId("marking-progress"), []);
    render();
  };
  const { attempt, refresh, read } = mountClassForm(app, "marking", "challenge", outdate);

  const start = () => {
    const next = new Marks(...read(), linkBase());
    pool.abandon();
    marks?.free();
    marks = next;
    const names = marks.assignments();
    fill(assignment, [option("", "Choose the assignment…"), ...names.map((name) => option(name, name))]);
    assignment.hidden = names.length === 0;
    if (names.length === 1) assignment.value = names[0];
    pool.run(marks, render);
  };
  onClick("start-marking", () => attempt(start));
  onClick("cancel-marking", () => pool.cancel());
  onClick("marks-csv", () => marks && download("marks.csv", marks.csv()));
  onClick("marks-gradebook", () =>
    attempt(() => marks && download("gradebook.csv", marks.gradebook(assignment.value || undefined))),
  );
  app.on("crashed", () => {
    marks = undefined;
    outdate();
  });
  return refresh;
}
