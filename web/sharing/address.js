// Keeps the address bar and what is open in step, both ways. Each history entry remembers what was open in it.

import { notify } from "../core/notices.js";
import { loadForTab, storeForTab } from "../core/storage.js";
import { throttled } from "../core/timing.js";
import { read_link } from "../generated/wasm.js";
import { openLink, restoreDraft, workIn } from "../work/desk.js";
import { Doc } from "../work/doc.js";
import { allDrafts, readDraft } from "../work/drafts.js";
import { meta } from "./page-copy.js";

/** @import { App, View } from "../core/app.js" */
/** @import { Reference } from "../work/doc.js" */

/**
 * `era` is when everything stored was last cleared. An entry from an earlier one must not bring work back.
 * @typedef {{ work: Reference, viewing?: Reference, freePlay?: Reference, view: View, embed?: string[], era: number }} Entry
 */

/** Safari refuses more than 100 changes of address in 30 seconds. So many are made at once, and the rest are spaced. */
const [WINDOW_MS, PROMPT_WRITES, WRITE_MS] = [30_000, 30, 450];

/**
 * @param {"pushState" | "replaceState"} method
 * @param {Entry | null} entry
 * @param {string} [address]
 */
function changeHistory(method, entry, address) {
  try {
    history[method](entry, "", address);
  } catch {
    // A frame with no address of its own has no history to change.
  }
}

/** @param {App} app */
export function followAddress(app) {
  /** @type {Entry | undefined} */
  const tab = window === top ? Object(loadForTab()).entry : undefined;
  let era = tab?.era ?? 0;
  /** The address that is ours to rewrite. Once the user has left it, a late write must not land on the next. */
  let ours = location.href;
  let [writtenKeys, writtenView] = ["", app.view];
  const keys = () => `${app.work.key} ${app.viewing?.key}`;

  const write = () => {
    if (location.href !== ours) return;
    const { work, viewing, freePlay, view, embed } = app;
    const entry = { work: work.reference(), viewing: viewing?.reference(), freePlay, view, embed, era };
    // While a trial is watched, the address goes on holding the work and its experiment.
    const doc = viewing?.isLinked ? viewing : work;
    changeHistory("replaceState", entry, doc.address ?? doc.session.fragment({ ...doc.contents(), embed }));
    if (window === top) storeForTab({ entry });
    [ours, writtenKeys, writtenView] = [location.href, keys(), view];
  };
  const writeLater = throttled(WRITE_MS, write);
  /** @type {number[]} */
  let promptTimes = [];
  // Where a reload finds no draft, the address is all that there is.
  const writeSoon = () => {
    promptTimes = promptTimes.filter((time) => performance.now() - time < WINDOW_MS);
    if (promptTimes.length >= PROMPT_WRITES) return writeLater();
    promptTimes.push(performance.now());
    write();
  };

  app.on("opened", write);
  app.on("changed", writeSoon);
  app.on("view", () => app.view === writtenView || writeSoon());
  // The address may lag behind the typing, so long as a reload can find the draft.
  app.on(["typed", "changed"], () => keys() === writtenKeys || write());
  app.on("leaving", () => {
    write();
    // An embedded page must not take over its host's Back button.
    if (window === top) changeHistory("pushState", null);
  });
  app.on("forgotten", () => {
    era = Date.now();
    write();
  });

  /** Says whether there was anything to open. */
  const arrive = (/** @type {Entry | undefined} */ fallback) => {
    // What was still being typed belongs to the entry just left, so it must not be written to this one.
    ours = "";
    app.settle();
    ours = location.href;
    const hasLink = location.hash.length > 1 || (location.search && !meta("link").content);
    const link = hasLink ? location.href : meta("link").content;
    /** @type {Entry | undefined} */
    const own = history.state?.work ? history.state : undefined;
    const info = own ? undefined : read_link(link);
    const entry = own ?? (info?.is_blank && !info.embed && info.faults.length === 0 ? fallback : undefined);
    if (entry && entry.era >= era) reopen(app, entry);
    else if (info && !info.is_blank) openLink(app, link, location.href);
    else {
      stay(app, info);
      return false;
    }
    return true;
  };

  app.freePlay =
    tab?.freePlay ??
    (tab && readDraft(tab.work.key) && !read_link(tab.work.link).lesson ? tab.work : undefined);
  const hasOpened = arrive(tab);
  const latest = !hasOpened && !app.embed && allDrafts().find(({ note }) => !note);
  addEventListener("popstate", () => arrive(undefined));
  if (latest) {
    notify("You have a draft from before. It is also under Open.", {
      action: ["Restore it", () => restoreDraft(app, latest)],
    });
  }
}

/**
 * @param {App} app
 * @param {Entry} entry
 */
function reopen(app, entry) {
  const held = app.work.key === entry.work.key ? app.work : Doc.of(entry.work);
  const work = (held.lesson && workIn(app, held.lesson)) ?? held;
  const lesson = entry.viewing?.isLinked ? undefined : work.lesson;
  const viewed = entry.viewing && !isKept(entry.viewing, work) ? entry.viewing : undefined;
  const viewing = viewed && (app.viewing?.key === viewed.key ? app.viewing : Doc.of(viewed, lesson));
  app.embed = entry.embed;
  app.open({ work, viewing, view: entry.view }, true);
}

/**
 * Whether a viewing has since become a work, so that its draft is no longer a viewing's to write.
 * @param {Reference} viewing
 * @param {Doc} work
 */
function isKept({ key }, work) {
  const draft = readDraft(key);
  return key === work.key || (draft !== undefined && !draft.note);
}

/**
 * An address with no scenario leaves everything as it is.
 * @param {App} app
 * @param {import("../generated/wasm.js").LinkInfo} [info]
 */
function stay(app, info) {
  const faults = info?.faults ?? [];
  app.embed = info?.embed;
  if (faults.length > 0 && !app.work.isEdited)
    Object.assign(app.work, { address: location.href, isRunning: false });
  app.open({ viewing: app.viewing, view: app.view }, true);
  if (faults.length > 0) notify(`This link did not open. ${faults.join(" ")}`, { isFault: true });
}
