// Marking a class from its links. The list is never stored or sent.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, onClick, option, rich, when } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { tableView } from "../core/table.js";
import { Pool } from "../experiments/pool.js";
import { Marks, read_lesson } from "../generated/wasm.js";
import { chooseFile, readClassList, readText } from "../sharing/files.js";
import { linkBase } from "../sharing/share.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { otherLessons } from "../work/progress.js";
import { written } from "./author.js";

/**
 * Returns the way to list the challenges afresh.
 * @param {import("../core/app.js").App} app
 */
export function mountMarking(app) {
  const [list, assignment] = [byId("class-list", "textarea"), byId("marks-assignment", "select")];
  const [host, menu] = [byId("marking-report"), lessonMenu(app)];
  const intro = [...host.children];
  const pool = new Pool(byId("marking-progress"));
  /** @type {Marks | undefined} */
  let marks;

  const attempt = async (/** @type {() => unknown} */ action, preface = "") => {
    try {
      fill(byId("marking-error"), []);
      await action();
    } catch (error) {
      fill(byId("marking-error"), rich(preface + complaint(error)));
    }
  };
  /** @type {(use: (file: File) => Promise<unknown>) => (file: File) => unknown} */
  const opener = (use) => (file) => attempt(() => use(file), `${file.name} did not open. `);
  const openList = opener(async (file) => {
    list.value = await readClassList(file);
    outdate();
  });
  onClick("marking-file", () =>
    chooseFile(
      opener(async (file) => {
        menu.add(file.name, await readText(file));
        outdate();
      }),
    ),
  );
  onClick("class-file", () => chooseFile(openList));
  byId("marking").addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openList(file);
  });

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
  // Marks beside another list, lesson or seed would be taken for its marks.
  const outdate = () => {
    pool.abandon();
    marks?.free();
    marks = undefined;
    fill(byId("marking-progress"), []);
    render();
  };
  for (const id of ["class-list", "marking-lesson", "marking-seed"])
    byId(id).addEventListener("input", outdate);

  const start = () => {
    const next = new Marks(menu.chosen(), list.value, byId("marking-seed", "input").value, linkBase());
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
  app.on("forgotten", () => {
    list.value = "";
    outdate();
  });
  app.on("crashed", () => {
    marks = undefined;
    outdate();
  });
  return menu.refresh;
}

/**
 * Each choice is one fixed text, and none is made for the instructor: a wrong one would give wrong marks.
 * @param {import("../core/app.js").App} app
 */
function lessonMenu(app) {
  const menu = byId("marking-lesson", "select");
  /** @type {{ source: string, origin: string }[]} */
  const files = [];
  /** @type {Map<string, string>} By the lesson's identity. */
  const sources = new Map();

  const group = (/** @type {string} */ label, /** @type {typeof files} */ lessons) => {
    const options = lessons.flatMap(({ source, origin }) => {
      const lesson = challengeIn(source);
      if (!lesson || sources.has(lesson.id)) return [];
      sources.set(lesson.id, source);
      return option(lesson.id, origin ? `${lesson.title} (${origin})` : lesson.title);
    });
    return options.length > 0 && h("optgroup", { label }, ...options);
  };
  const refresh = (chosen = menu.value) => {
    sources.clear();
    fill(menu, [
      option("", "Choose…"),
      group(
        "Built in",
        CONSTANTS.challenges.map((source) => ({ source, origin: "" })),
      ),
      group("From your files", files),
      group(
        "Written here",
        written().map(({ text, saved }) => ({ source: text, origin: when(saved) })),
      ),
      group(
        "Opened here",
        otherLessons().map(({ source, saved }) => ({ source, origin: when(saved) })),
      ),
    ]);
    menu.value = sources.has(chosen) ? chosen : "";
  };
  app.on("forgotten", () => {
    files.length = 0;
    refresh();
  });
  return {
    refresh: () => refresh(),
    add(/** @type {string} */ origin, /** @type {string} */ source) {
      const { id, challenge } = read_lesson(source);
      if (!challenge) throw new Error("It has no `[challenge]`, so there is nothing to mark.");
      files.unshift({ source, origin });
      refresh(id);
    },
    chosen() {
      const source = sources.get(menu.value);
      if (!source) throw new Error("Choose the challenge to mark, or open its lesson file.");
      return source;
    },
  };
}

/** A draft with mistakes, or with no challenge, cannot be marked against. */
function challengeIn(/** @type {string} */ source) {
  try {
    const lesson = read_lesson(source);
    return lesson.challenge && lesson;
  } catch (error) {
    complaint(error);
  }
}
