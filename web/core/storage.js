// What this browser keeps. Where storage is blocked or full, it is kept for the life of the tab instead.

import { byId } from "./dom.js";

const PREFIX = "animat-lab:";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Result
 * @param {(storage: Storage) => Result} action
 */
function attempt(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {unknown}
 */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  const text = JSON.stringify(value);
  const isSaved = attempt((storage) => {
    storage.setItem(PREFIX + key, text);
    return true;
  });
  if (isSaved) unsaved.delete(key);
  else unsaved.set(key, text);
  byId("not-saving").hidden = unsaved.size === 0;
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  attempt((storage) => storage.removeItem(PREFIX + key));
}

/** @param {string} start */
export function keysFrom(start) {
  const saved = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}

/** Two tabs must never pick the same key. */
export const freshKey = (/** @type {string} */ start) =>
  start + crypto.getRandomValues(new Uint32Array(2)).join("-");
