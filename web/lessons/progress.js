// What a student has done in each lesson, kept in this browser.

import { load, store } from "../core/storage.js";

/**
 * @typedef {object} Progress
 * @property {number} step
 * @property {Record<number, number>} predictions The choice made, by step.
 * @property {number} hints How many have been shown.
 * @property {number} [best] The best score, in percent.
 * @property {boolean} [done]
 * @property {string} [attempt] The link of the latest work on a challenge.
 */

/**
 * @param {string} title
 * @returns {Progress}
 */
export function progressOf(title) {
  return { step: 0, predictions: {}, hints: 0, ...Object(load(`progress:${title}`)), v: 1 };
}

/**
 * @param {string} title
 * @param {Partial<Progress>} change
 */
export function record(title, change) {
  store(`progress:${title}`, { ...progressOf(title), ...change });
}
