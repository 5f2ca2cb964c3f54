// Open: a chosen or dropped file, a pasted link, or an earlier draft.

import { button, byId, fill, h, onClick, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { keysFrom, remove } from "../core/storage.js";
import { kind_of, link_of_scenario_file, summarise } from "../generated/wasm.js";
import { chooseFile, readText } from "./transfer.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./drafts.js").Drafts} drafts
 * @param {(text: string) => void} openLesson
 */
export function mountOpen(app, drafts, openLesson) {
  const [dialog, pasted] = [byId("open-dialog", "dialog"), byId("open-text", "textarea")];

  /**
   * @param {string} name
   * @param {() => Promise<string> | string} read
   */
  const open = async (name, read) => {
    try {
      const text = await read();
      const kind = /\.lap$/i.test(name) ? "plan" : kind_of(text);
      if (!text.trim()) throw new Error("It is empty.");
      if (kind === "lesson") openLesson(text);
      else if (kind === "plan") openPlan(app, text);
      else if (kind === "link") app.open(text);
      else if (/^\s*(https?|file):/.test(text))
        throw new Error("It holds no scenario. That is the part of a link after its `#`.");
      else app.open(link_of_scenario_file(text));
      pasted.value = "";
      dialog.close();
    } catch (error) {
      const message = `${name} did not open. ${complaint(error)}`;
      if (dialog.open) fill(byId("open-error"), rich(message));
      else notify(message, { isFault: true });
    }
  };
  const openFile = (/** @type {File} */ file) => open(file.name, () => readText(file));

  const listDrafts = () => {
    const items = drafts.all().map((draft) => {
      const restore = () => {
        dialog.close();
        drafts.restore(draft);
      };
      const discard = () => {
        drafts.delete(draft);
        listDrafts();
        byId("forget").focus();
      };
      const about = h(
        "div",
        {},
        h("strong", {}, WHEN.format(draft.saved)),
        h("p", { class: "note" }, summarise(draft.link)),
        novelty(app, draft.plans),
      );
      return h(
        "li",
        {},
        about,
        button("Restore", restore, { class: "small" }),
        button("Delete", discard, { class: "quiet small" }),
      );
    });
    fill(
      byId("drafts"),
      items.length > 0
        ? items
        : [h("li", { class: "note" }, "None yet. Each plan that you edit is kept here.")],
    );
  };

  onClick("open", () => {
    app.flush();
    listDrafts();
    fill(byId("open-error"), []);
    dialog.showModal();
  });
  onClick("open-file", () => chooseFile(openFile));
  onClick("open-pasted", () => open("The text", () => pasted.value));
  onClick("forget", () => {
    if (byId("forget").dataset.sure !== "yes") return askAgain(true);
    keysFrom("").forEach(remove);
    app.emit("forgotten");
    askAgain(false);
    listDrafts();
  });
  dialog.addEventListener("close", () => askAgain(false));

  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    openFile(file);
  });
}

/** Clearing cannot be undone, and a sandboxed frame may not call `confirm`. */
function askAgain(/** @type {boolean} */ isAsking) {
  byId("forget").dataset.sure = isAsking ? "yes" : "no";
  byId("forget").textContent = isAsking
    ? "Press again to clear everything for good"
    : "Clear everything stored";
}

/**
 * @param {import("../core/app.js").App} app
 * @param {string} text
 */
function openPlan(app, text) {
  const { species } = app;
  app.flush();
  app.open(app.session.fragment({}), {
    plans: app.texts.with(species, text.replace(/\r\n?/g, "\n")),
    keepLesson: true,
  });
  app.showSpecies(species);
}

/**
 * A line that tells a draft from the others: its first that no default plan has.
 * @param {import("../core/app.js").App} app
 * @param {string[]} plans
 */
function novelty(app, plans) {
  const known = new Set(app.worlds.flatMap(({ species }) => species.flatMap(({ plan }) => plan.split("\n"))));
  const line = plans.flatMap((plan) => plan.split("\n")).find((line) => line.trim() && !known.has(line));
  return line && h("code", {}, line.trim().slice(0, 60));
}
