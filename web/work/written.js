// The lessons that have been written in this browser. As with plans, each line of editing is kept apart.

import { freshKey, keysFrom, load, store } from "../core/storage.js";
import { wipes } from "./history.js";

const PREFIX = "lesson:";

/** @typedef {{ key: string, saved: number, text: string }} Written */

/** Newest first. */
export function written() {
  const all = keysFrom(PREFIX).map((key) => {
    const { saved, text } = Object(load(key));
    return { key, saved: Number(saved), text: String(text) };
  });
  return all.sort((a, b) => b.saved - a.saved);
}

/**
 * Saves a text over its earlier version, unless that would wipe it, or another tab has changed it.
 * @param {string} text
 * @param {Written | undefined} earlier
 * @returns {Written}
 */
export function keepWritten(text, earlier) {
  const goesOn = earlier && Object(load(earlier.key)).text === earlier.text && !wipes(earlier.text, text);
  const key = goesOn ? earlier.key : freshKey(PREFIX);
  const saved = Date.now();
  store(key, { v: 1, saved, text });
  return { key, saved, text };
}
