// What a student has done in each lesson, kept in this browser under the lesson's identity.

import { CONSTANTS } from "../core/constants.js";
import { keysFrom, load, store } from "../core/storage.js";
import { read_lesson } from "../generated/wasm.js";
import { freshDraftKey, textsOf, writeDraft } from "./drafts.js";

/** @import { LessonView } from "../generated/wasm.js" */

const PREFIX = "course:";

/**
 * @typedef {object} Progress
 * @property {number} step
 * @property {Record<string, number>} predictions The choice made in each.
 * @property {number} hints How many have been shown.
 * @property {number} [best] The best score, in percent.
 * @property {string[]} [deeds] Those that have been done, each after its step's number.
 * @property {number} [beaten] The most built-in opponents beaten in one sparring.
 * @property {boolean} [done]
 * @property {string} [work] The key of the draft that holds the student's work in it.
 *
 * @typedef {LessonView & { source: string }} Lesson `source` is a built-in lesson's name, or any other's text.
 */

/**
 * @param {string} source
 * @returns {Lesson}
 */
export function readLesson(source) {
  const view = read_lesson(source);
  return { ...view, source: view.is_built_in ? view.id : source };
}

/**
 * @param {Lesson} lesson
 * @returns {Progress}
 */
export function progressOf(lesson) {
  return { step: 0, predictions: {}, hints: 0, ...Object(load(PREFIX + lesson.id) ?? upgrade(lesson)) };
}

/**
 * @param {Lesson} lesson
 * @param {Partial<Progress>} change
 */
export function record(lesson, change) {
  write(lesson, { ...progressOf(lesson), ...change });
}

/**
 * @param {Lesson} lesson
 * @param {Partial<Progress>} progress
 */
function write({ id, is_built_in, source }, progress) {
  store(PREFIX + id, { ...progress, v: 2, saved: Date.now(), source: is_built_in ? undefined : source });
}

/** The texts of the lessons that came by link or file, with when each was last worked on. Newest first. */
export function otherLessons() {
  const all = keysFrom(PREFIX).map((key) => Object(load(key)));
  const others = all.filter(({ source }) => typeof source === "string");
  return others
    .sort((a, b) => b.saved - a.saved)
    .map(({ source, saved }) => ({ source: String(source), saved: Number(saved) }));
}

/**
 * Version 1 filed progress by title. It goes to the built-in lesson of that title, or else to the first other.
 * The old record stays, for an older copy of the page.
 * @param {Lesson} lesson
 */
function upgrade(lesson) {
  const key = `progress:${lesson.title}`;
  const old = Object(load(key));
  const { attempt, heir, ...progress } = old;
  if (!old.v || heir || (!lesson.is_built_in && isBuiltInTitle(lesson.title))) return undefined;
  if (typeof attempt === "string") {
    progress.work = freshDraftKey();
    writeDraft({ key: progress.work, saved: Date.now(), link: attempt, texts: textsOf(attempt, Date.now()) });
  }
  write(lesson, progress);
  store(key, { ...old, heir: lesson.id });
  return progress;
}

/** @param {string} title */
function isBuiltInTitle(title) {
  return [...CONSTANTS.lessons, ...CONSTANTS.challenges].some((name) => read_lesson(name).title === title);
}
