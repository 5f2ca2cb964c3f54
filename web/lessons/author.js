// Writing a lesson: its text, its mistakes or a preview, and the ways to hand it out.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, onClick, option, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { lesson_text, link_of_lesson, read_lesson } from "../generated/wasm.js";
import { chooseFile, readText } from "../sharing/files.js";
import { chosenBase, copyLink, linkBase } from "../sharing/links.js";
import { pageCopy } from "../sharing/page-copy.js";
import { download, fileName } from "../sharing/transfer.js";
import { keepWritten, written } from "../work/written.js";
import { stepView } from "./prose.js";

const list = (/** @type {string[]} */ items) =>
  h("ul", {}, ...items.map((item) => h("li", {}, ...rich(item))));

/**
 * @param {import("../core/app.js").App} app
 * @param {(source: string) => void} begin
 */
export function mountAuthor(app, begin) {
  const [field, start, status] = [
    byId("author-text", "textarea"),
    byId("author-start", "select"),
    byId("author-status"),
  ];
  const { lessons, challenges, tournaments, lesson_template } = CONSTANTS;
  /** @type {import("../work/written.js").Written | undefined} The draft that the field goes on from. */
  let draft = written()[0];
  let title = "lesson";
  field.value = draft?.text ?? lesson_template;

  /** Says whether the lesson is sound. */
  const check = () => {
    /** @type {import("../generated/wasm.js").LessonView | undefined} */
    let lesson;
    try {
      lesson = read_lesson(field.value);
      title = lesson.title;
      fill(
        status,
        lesson.remarks.length > 0
          ? ["It will open, but look at these.", list(lesson.remarks)]
          : ["No mistakes."],
      );
    } catch (error) {
      fill(status, rich(complaint(error)));
    }
    status.className = lesson ? (lesson.remarks.length > 0 ? "callout" : "callout good") : "callout bad";
    for (const id of ["author-try", "author-link", "author-page"]) byId(id, "button").disabled = !lesson;
    fill(
      byId("author-preview"),
      lesson ? preview(lesson, () => notify("Press Try it to use the lesson's buttons.")) : [],
    );
    return Boolean(lesson);
  };

  const loadText = (/** @type {string} */ text) => {
    if (draft && draft.saved >= performance.timeOrigin)
      notify("What you wrote is kept under Start from, among your drafts.");
    [field.value, draft, title] = [text, undefined, "lesson"];
    return check();
  };

  const refresh = () => {
    const drafts = written().map(({ key, text, saved }) =>
      option(
        key,
        `${/title\s*=\s*"(.*)"/.exec(text)?.[1] ?? "Untitled"}, ${new Date(saved).toLocaleString()}`,
      ),
    );
    fill(start, [
      option("", "choose…"),
      option("template", "A template"),
      drafts.length > 0 && h("optgroup", { label: "Your drafts" }, ...drafts),
      h(
        "optgroup",
        { label: "Built in" },
        ...[...lessons, ...challenges, ...tournaments].map((name) => option(name, name)),
      ),
    ]);
    check();
  };

  field.addEventListener("input", () => {
    draft = keepWritten(field.value, draft);
    check();
  });
  start.addEventListener("change", () => {
    if (start.value)
      loadText(
        written().find(({ key }) => key === start.value)?.text ?? lesson_text(start.value) ?? lesson_template,
      );
    refresh();
  });
  app.on("forgotten", () => {
    draft = undefined;
    loadText(lesson_template);
  });

  const showingErrors = (/** @type {() => unknown} */ action) => async () => {
    try {
      await action();
    } catch (error) {
      notify(complaint(error), { isFault: true });
    }
  };
  onClick("author-file", () =>
    chooseFile((file) => showingErrors(async () => loadText(await readText(file)))()),
  );
  onClick(
    "author-try",
    showingErrors(() => begin(field.value)),
  );
  onClick(
    "author-link",
    showingErrors(() => copyLink(link_of_lesson(field.value, linkBase()))),
  );
  onClick(
    "author-page",
    showingErrors(async () =>
      download(`${fileName(title)}.html`, await pageCopy(link_of_lesson(field.value, ""), chosenBase())),
    ),
  );
  onClick("author-save", () => download(`${fileName(title)}.md`, field.value));
  return { refresh, load: loadText };
}

/**
 * @param {import("../generated/wasm.js").LessonView} lesson
 * @param {() => void} onLink
 */
function preview({ title, steps, challenge, tournament }, onLink) {
  return [
    h("h2", {}, title),
    ...steps.flatMap((step) => [
      step.title && h("h3", {}, ...rich(step.title)),
      ...stepView(step, {
        press: onLink,
        point: onLink,
        ask: ({ choices, answers }) =>
          list(choices.map((choice, index) => (answers.includes(index) ? `${choice} (the answer)` : choice))),
      }),
    ]),
    tournament && h("h3", {}, "Tournament"),
    tournament && h("p", {}, ...rich(tournament.rule)),
    tournament && list(tournament.opponents),
    challenge && h("h3", {}, "Goals"),
    challenge &&
      list(
        challenge.goals.map(
          ({ text, rule, worth, required }) =>
            `${text}: ${rule}. Worth ${Math.round(worth)}%${required ? ", and required" : ""}.`,
        ),
      ),
  ];
}
