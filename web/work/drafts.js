// Drafts: each piece of work that has been edited in this browser, until it is deleted. See `docs/formats.md`.

import { freshKey, keysFrom, load, loadText, store } from "../core/storage.js";
import { read_link } from "../generated/wasm.js";
import { History } from "./history.js";

const PREFIX = "draft:";

/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {number} saved When, in milliseconds since 1970.
 * @property {string} link Its settings, lesson and experiment.
 * @property {Record<string, History>} texts By key.
 * @property {string} [note] How it came to be, if not as the student's work.
 */

export const freshDraftKey = () => freshKey(PREFIX);

/** @param {Draft} draft */
export function writeDraft({ key, ...draft }) {
  store(key, { v: 2, ...draft });
}

/**
 * @param {string} key
 * @returns {Draft | undefined}
 */
export function readDraft(key) {
  const { saved, link, plans, texts, note } = Object(load(key));
  if (typeof saved !== "number" || typeof link !== "string") return undefined;
  // Version 1 kept the plans as plain texts, in the order of the species.
  if (Array.isArray(plans)) return { key, saved, link, texts: textsOf(link, saved, plans.map(String)) };
  const stored = Object.entries(Object(texts));
  if (!stored.every(([, history]) => isSound(history))) return undefined;
  const histories = stored.map(([name, history]) => [name, new History(history)]);
  return { key, saved, link, texts: Object.fromEntries(histories), note: note && String(note) };
}

/**
 * A link's texts, or `plans` in their place, each as a history of one version.
 * @param {string} link
 * @param {number} saved
 * @param {string[]} [plans]
 */
export function textsOf(link, saved, plans = []) {
  const { texts } = read_link(link);
  return Object.fromEntries(
    texts.map(([key, text], index) => [key, History.of(plans[index] ?? text, saved)]),
  );
}

/** @param {Partial<import("./history.js").StoredHistory> | null} history */
function isSound(history) {
  const { versions, at = -1 } = history ?? {};
  const leadsBack = (/** @type {unknown} */ version, /** @type {number} */ index) =>
    Array.isArray(version) && Number.isInteger(version[0]) && version[0] < index;
  return Array.isArray(versions) && at in versions && versions.every(leadsBack);
}

/** Newest first. Only those whose stored form has the `mention` are read, which is far quicker among many. */
export function allDrafts(mention = "") {
  const keys = keysFrom(PREFIX).filter((key) => loadText(key)?.includes(mention));
  const drafts = keys.flatMap((key) => readDraft(key) ?? []);
  return drafts.sort((a, b) => b.saved - a.saved);
}
