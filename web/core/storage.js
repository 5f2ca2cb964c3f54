// What this browser keeps. Where storage is blocked or full, it is kept for the life of the tab instead.

import { byId } from "./dom.js";

const PREFIX = "animat-lab:";
/** Written and removed at once, as a signal to other tabs. */
const CLEARED = "cleared";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Result
 * @param {() => Result} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {unknown}
 */
export function load(key) {
  return attempt(() => JSON.parse(loadText(key) ?? ""));
}

/** @param {string} key */
export function loadText(key) {
  return unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)) ?? undefined;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  const text = JSON.stringify(value);
  const isSaved = attempt(() => {
    localStorage.setItem(PREFIX + key, text);
    return true;
  });
  if (isSaved) unsaved.delete(key);
  else unsaved.set(key, text);
  byId("not-saving").hidden = unsaved.size === 0;
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

/** @param {string} start */
export function keysFrom(start) {
  const saved = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}

export function clearEverything() {
  keysFrom("").forEach(remove);
  store(CLEARED, Date.now());
  remove(CLEARED);
}

/** @param {() => void} listener */
export function onClearedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== PREFIX + CLEARED || !newValue) return;
    // This tab may have saved once more before it heard.
    keysFrom("").forEach(remove);
    listener();
  });
}

/**
 * What this tab alone keeps, until it is closed.
 * @returns {unknown}
 */
export const loadForTab = () => attempt(() => JSON.parse(sessionStorage.getItem(`${PREFIX}tab`) ?? ""));

/** @param {unknown} value */
export function storeForTab(value) {
  attempt(() => sessionStorage.setItem(`${PREFIX}tab`, JSON.stringify(value)));
}

/** Two tabs must never pick the same key. */
export const freshKey = (/** @type {string} */ start) =>
  start + crypto.getRandomValues(new Uint32Array(2)).join("-");
