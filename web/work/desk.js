// Decides what becomes the work and what is only viewed.

import { notify } from "../core/notices.js";
import { link_of_lesson, read_link } from "../generated/wasm.js";
import { Doc } from "./doc.js";
import { allDrafts, readDraft } from "./drafts.js";
import { progressOf, readLesson, record } from "./progress.js";

/** @import { App } from "../core/app.js" */
/** @import { Lesson } from "./progress.js" */

/**
 * The student's one work in a lesson, if they have begun it.
 * @param {App} app
 * @param {Lesson} lesson
 */
export function workIn(app, lesson) {
  const key = progressOf(lesson).work;
  if (key === app.work.key && !app.work.isOvertaken()) return app.work;
  // Version 1 kept no key, so there the work is the lesson's latest draft.
  const draft = key
    ? readDraft(key)
    : allDrafts('"plans":').find(({ link, note }) => !note && read_link(link).lesson === lesson.source);
  if (draft) return Doc.ofDraft(draft);
  return app.work.lesson?.id === lesson.id && app.work.isEdited ? app.work : undefined;
}

/** @param {App} app */
const freeWork = (app) => (app.work.lesson ? app.freePlay && Doc.of(app.freePlay) : app.work);

/**
 * What a link would take the place of.
 * @param {App} app
 * @param {Lesson | undefined} lesson
 */
function workAtRisk(app, lesson) {
  if (lesson) return workIn(app, lesson);
  return app.work.isEdited ? app.work : freeWork(app);
}

/**
 * A link becomes the work only where there is no edited work for it to replace. Otherwise it is viewed.
 * @param {App} app
 * @param {string} link
 * @param {string} [address] The page's own address, if that is how it came.
 */
export function openLink(app, link, address) {
  const info = read_link(link);
  const lesson = info.lesson ? readLesson(info.lesson) : undefined;
  const work = workAtRisk(app, lesson);
  const view = info.experiment ? "experiments" : "play";
  const isInHistory = address !== undefined;
  app.embed = info.embed ?? (isInHistory ? undefined : app.embed);
  if (lesson && !lesson.is_built_in) record(lesson, {});
  if (work?.isEdited && asksOnlyFor(work, info)) return app.open({ work, view }, isInHistory);

  const doc = new Doc(link);
  // A damaged link must not come to look whole, and a moment should survive a reload.
  if (info.is_moment || doc.faults.length > 0) doc.address = address;
  if (work?.isEdited) {
    Object.assign(doc, { name: info.title ? `the link “${info.title}”` : "a link", isLinked: true });
    return app.open({ work, viewing: doc, view }, isInHistory);
  }
  // An answer brought from another computer is the attempt from now on.
  if (lesson && !info.is_lesson_start && doc.address === undefined) doc.save();
  app.open({ work: doc, view }, isInHistory);
}

/**
 * @param {Doc} work
 * @param {import("../generated/wasm.js").LinkInfo} info
 */
function asksOnlyFor(
  { session, experiment: own },
  { faults, is_moment, is_lesson_start, scenario, experiment },
) {
  if (faults.length > 0 || is_moment) return false;
  const isOwnExperiment =
    !experiment || session.fragment({ experiment }) === session.fragment({ experiment: own });
  return is_lesson_start || (scenario === session.fragment({ compare: true }) && isOwnExperiment);
}

/**
 * A lesson goes on from where the student left it.
 * @param {App} app
 * @param {string} source
 */
export function openLesson(app, source) {
  app.open({ work: workIn(app, readLesson(source)) ?? new Doc(link_of_lesson(source, "")) });
}

/**
 * Goes back to free play. With no work there, the lesson's scenario carries on.
 * @param {App} app
 */
export function closeLesson(app) {
  const [earlier, wasEdited] = [freeWork(app), app.work.isEdited];
  const work = earlier ?? new Doc(app.work.session.fragment({}));
  work.isRunning = app.shown.isRunning;
  app.open({ work });
  if (wasEdited)
    notify(
      `Your work in the lesson is kept under Lessons.${earlier ? "" : " This is a copy of it, in free play."}`,
    );
}

/**
 * Begins a new work in free play. The one before stays among the drafts.
 * @param {App} app
 * @param {string} link
 */
export function startAfresh(app, link) {
  const work = new Doc(app.session.compared(link));
  replaceWork(app, work, app.view === "experiments" ? app.view : "play");
}

/**
 * A file is not in the browser's history as a link is, so it is saved as soon as it is opened.
 * @param {App} app
 * @param {string} link
 */
export function openScenarioFile(app, link) {
  startAfresh(app, link);
  app.work.save();
  app.emit("changed");
}

/**
 * Runs the work afresh on another scenario, which may be of another world.
 * @param {App} app
 * @param {string} link
 */
export function restartWork(app, link) {
  if (read_link(link).world === app.worldOf(app.work).name) {
    if (app.viewing) app.open({});
    return void app.changeOrSay({ kind: "restart", link });
  }
  const work = new Doc(link, { lesson: app.work.lesson });
  work.save();
  app.open({ work });
}

/**
 * Shows something that the product has made, such as one trial, beside the work.
 * @param {App} app
 * @param {string} link
 * @param {string} name
 * @param {Lesson} [lesson]
 * @param {string} [caption]
 */
export function watch(app, link, name, lesson, caption) {
  app.open({ viewing: Object.assign(new Doc(link, { lesson }), { name, caption }) });
}

/** @param {App} app */
export function keepAsMine(app) {
  const { viewing } = app;
  if (!viewing) return;
  // A trial belongs to the experiment that it came from.
  if (!viewing.isLinked && app.worldOf(viewing).name === app.worldOf(app.work).name)
    viewing.experiment ??= app.work.experiment;
  replaceWork(app, viewing, app.view);
  Object.assign(viewing, { name: undefined, caption: undefined, isLinked: false });
  viewing.save();
  viewing.claimLesson();
  app.emit("changed");
}

/**
 * @param {App} app
 * @param {import("./drafts.js").Draft} draft
 */
export function restoreDraft(app, draft) {
  const isOpen = draft.key === app.work.key && !app.work.isOvertaken();
  const work = isOpen ? app.work : Doc.ofDraft(draft);
  work.claimLesson();
  app.open({ work });
}

/**
 * @param {App} app
 * @param {Doc} work
 * @param {import("../core/app.js").View} view
 */
function replaceWork(app, work, view) {
  const isSamePlace = app.work.lesson?.id === work.lesson?.id;
  const leavesLesson = !work.lesson && !isSamePlace && app.work.isEdited;
  const displaced = work.lesson ? undefined : app.freePlay?.key;
  const key = isSamePlace || leavesLesson ? app.work.key : displaced;
  app.open({ work, view });
  const earlier = key ? readDraft(key) : undefined;
  if (earlier)
    notify(`${leavesLesson ? "You have left the lesson. " : ""}Your earlier work is kept under Open.`, {
      action: ["Bring it back", () => restoreDraft(app, earlier)],
    });
}
