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
function orUndefined(action) {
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
  return orUndefined(() => JSON.parse(loadText(key) ?? ""));
}

/** @param {string} key */
export function loadText(key) {
  return unsaved.get(key) ?? orUndefined(() => localStorage.getItem(PREFIX + key)) ?? undefined;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  storeText(key, JSON.stringify(value));
}

/**
 * @param {string} key
 * @param {string} text
 */
function storeText(key, text) {
  const isSaved = orUndefined(() => {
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
  orUndefined(() => localStorage.removeItem(PREFIX + key));
  // There may now be room for what did not fit.
  for (const [key, text] of [...unsaved]) storeText(key, text);
}

/** @param {string} start */
export function keysFrom(start) {
  const saved = (orUndefined(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}

function removeAll() {
  unsaved.clear();
  keysFrom("").forEach(remove);
}

export function clearEverything() {
  removeAll();
  store(CLEARED, Date.now());
  remove(CLEARED);
}

/** @param {() => void} listener */
export function onClearedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== PREFIX + CLEARED || !newValue) return;
    // This tab may have saved once more before it heard.
    removeAll();
    listener();
  });
}

/**
 * What this tab alone keeps, until it is closed.
 * @returns {unknown}
 */
export const loadForTab = () => orUndefined(() => JSON.parse(sessionStorage.getItem(`${PREFIX}tab`) ?? ""));

/** @param {unknown} value */
export function storeForTab(value) {
  orUndefined(() => sessionStorage.setItem(`${PREFIX}tab`, JSON.stringify(value)));
}

/** Two tabs must never pick the same key. */
export const freshKey = (/** @type {string} */ start) =>
  start + crypto.getRandomValues(new Uint32Array(2)).join("-");
