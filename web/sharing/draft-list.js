// The drafts under Open: what tells each from the others, its earlier versions, and deleting one.

import { button, byId, fill, h } from "../core/dom.js";
import { library } from "../core/library.js";
import { remove } from "../core/storage.js";
import { plural, when } from "../core/words.js";
import { read_lesson, read_link } from "../generated/wasm.js";
import { restoreDraft } from "../work/desk.js";
import { allDrafts, readDraft, writeDraft } from "../work/drafts.js";

/** @import { App } from "../core/app.js" */
/** @import { Draft } from "../work/drafts.js" */

const PAGE_SIZE = 30;
const MOST_LINES = 2;

const linesOf = (/** @type {string} */ text) =>
  new Set(text.split("\n").flatMap((line) => line.trim() || []));

/**
 * Returns the way to list them afresh.
 * @param {App} app
 * @param {() => void} close
 */
export function mountDraftList(app, close) {
  const list = byId("drafts");
  /** @type {Map<string, Draft>} Each can be undeleted for as long as this tab is open. */
  const deleted = new Map();
  app.on("forgotten", () => deleted.clear());

  /**
   * @param {Draft} draft
   * @param {Map<string, number>} counts
   */
  const row = (draft, counts) => {
    const item = h("li");
    const { heading, details, clues } = describe(draft, counts);
    const restore = (/** @type {{ key: string, text: string } | undefined} */ version) => {
      close();
      restoreDraft(app, readDraft(draft.key) ?? draft);
      if (!version) return;
      app.edit(version.key);
      app.changeOrSay({ kind: "text", ...version });
    };
    const toggle = button(
      "",
      () => {
        const binned = deleted.get(draft.key);
        if (binned) {
          deleted.delete(draft.key);
          writeDraft(binned);
        } else {
          deleted.set(draft.key, readDraft(draft.key) ?? draft);
          remove(draft.key);
        }
        show();
      },
      { class: "quiet small" },
    );
    const restorer = button("Restore", () => restore(undefined), { class: "small" });
    // The row keeps its place and size, so that a second click cannot land on another draft.
    const show = () => {
      const isDeleted = deleted.has(draft.key);
      item.classList.toggle("deleted", isDeleted);
      toggle.textContent = isDeleted ? "Undelete" : "Delete";
      restorer.disabled = isDeleted;
    };
    const isOpen = draft.key === app.work.key;
    const title = [h("strong", {}, heading), isOpen && h("span", { class: "badge good" }, "your work")];
    fill(item, [
      h("div", { class: "row" }, h("p", { class: "spacer" }, ...title), restorer, toggle),
      h("p", { class: "note" }, details),
      ...clues,
      versions(draft, restore),
    ]);
    show();
    return item;
  };

  return () => {
    const stored = allDrafts().filter(({ key }) => !deleted.has(key));
    const drafts = [...stored, ...deleted.values()].sort((a, b) => b.saved - a.saved);
    const more = h(
      "li",
      {},
      button("Show older drafts", () => addPage(), { class: "link" }),
    );
    const addPage = () => {
      more.remove();
      const page = drafts.splice(0, PAGE_SIZE);
      const counts = countLines(page);
      list.append(...page.map((draft) => row(draft, counts)));
      if (drafts.length > 0) list.append(more);
    };
    fill(list, [
      drafts.length === 0 && h("li", { class: "note" }, "None yet. All that you edit is kept here."),
    ]);
    addPage();
  };
}

/** How many of these drafts have each line. */
function countLines(/** @type {Draft[]} */ drafts) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const draft of drafts) {
    const texts = Object.values(draft.texts).map(({ text }) => text);
    for (const line of linesOf(texts.join("\n"))) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}

/** A species of the student's own is in no library. */
function nounOf(/** @type {string} */ key) {
  const known = library()
    .flatMap(({ texts }) => texts)
    .find((text) => text.key === key);
  return known?.noun ?? key.split(".").reverse().join("' ");
}

/**
 * A draft's clues are the lines that it has changed, the rarest among its neighbours first.
 * @param {Draft} draft
 * @param {Map<string, number>} counts
 */
function describe({ link, texts, saved, note }, counts) {
  const info = read_link(link);
  const lesson = info.lesson ? read_lesson(info.lesson) : undefined;
  const world = library().find(({ name }) => name === info.world);
  const starts = new Map(read_link(lesson?.link ?? world?.presets[0].link ?? "").texts);
  const [sizes, added, removed] = /** @type {string[][]} */ ([[], [], []]);
  for (const [key] of info.texts) {
    const noun = nounOf(key);
    const [start, now] = [starts.get(key) ?? "", texts[key]?.text ?? starts.get(key) ?? ""].map(linesOf);
    const [plus, minus] = [[...now].filter((it) => !start.has(it)), [...start].filter((it) => !now.has(it))];
    if (plus.length + minus.length > 0) sizes.push(`${noun} +${plus.length} −${minus.length} lines`);
    added.push(...plus);
    removed.push(...minus);
  }
  added.sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
  const clues = (added.length > 0 ? added : removed).slice(0, MOST_LINES);
  const facts = [when(saved), note, info.changes.join(", "), ...sizes, info.experiment && "an experiment"];
  return {
    heading: info.title || lesson?.title || (sizes.length > 0 && info.world_title) || info.kind,
    details: facts.filter(Boolean).join(" · "),
    clues: clues.map((line) => h(added.length > 0 ? "code" : "del", { class: "clue" }, line.slice(0, 200))),
  };
}

/**
 * A slider over every version that a draft's texts have had. It is filled when first opened.
 * @param {Draft} draft
 * @param {(version: { key: string, text: string }) => void} restore
 */
function versions({ texts }, restore) {
  const edited = Object.entries(texts).filter(([, { versions }]) => versions.length > 1);
  const all = (edited.length > 0 ? edited : Object.entries(texts).filter(([, { text }]) => text !== ""))
    .flatMap(([key, history]) =>
      history.versions.map(([, , , , time], index) => ({ key, history, index, time })),
    )
    .sort((a, b) => a.time - b.time);
  const details = h("details", {}, h("summary", {}, plural(all.length, "version")));
  const build = () => {
    const slider = h("input", {
      type: "range",
      max: all.length - 1,
      value: all.length - 1,
      "aria-label": "Version",
    });
    const [label, preview] = [
      h("span", { class: "note" }),
      h("textarea", { class: "code", rows: 8, readonly: true, wrap: "off", "aria-label": "This version" }),
    ];
    const chosen = () => all[slider.valueAsNumber];
    const show = () => {
      const { key, history, index, time } = chosen();
      preview.value = history.textAt(index);
      label.textContent = `${when(time, "medium")}, ${nounOf(key)}`;
      const line = preview.value.slice(0, history.versions[index][1]).split("\n").length;
      preview.scrollTop = (line - 4) * Number.parseFloat(getComputedStyle(preview).lineHeight);
    };
    slider.addEventListener("input", show);
    const use = button("Use this version", () => restore({ key: chosen().key, text: preview.value }), {
      class: "small",
    });
    details.append(h("div", { class: "row wrap" }, slider, label, use), preview);
    show();
    details.scrollIntoView({ block: "nearest" });
  };
  details.addEventListener("toggle", build, { once: true });
  return all.length > 0 && details;
}
