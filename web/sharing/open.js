// Open: a chosen or dropped file, a pasted link, or an earlier draft.

import { byId, fill, onClick, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { link_of_scenario_file, link_of_world_file, read_link, recognise } from "../generated/wasm.js";
import { openLink, openScenarioFile, startAfresh } from "../work/desk.js";
import { forgetEverything } from "../work/other-tabs.js";
import { mountDraftList } from "./draft-list.js";
import { chooseFile, readText } from "./files.js";

/** @import { App } from "../core/app.js" */

/**
 * @param {App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {(text: string) => void} openLesson
 */
export function mountOpen(app, runner, openLesson) {
  const [dialog, pasted] = [byId("open-dialog", "dialog"), byId("open-text", "textarea")];
  const listDrafts = mountDraftList(app, () => dialog.close());

  /**
   * @param {string} name
   * @param {() => Promise<string> | string} read
   */
  const open = async (name, read) => {
    try {
      const text = await read();
      const opened = recognise(name, text);
      if (opened.kind === "lesson") openLesson(text);
      else if (opened.kind === "plan" || opened.kind === "behaviours") openText(app, runner, name, text);
      else if (opened.kind === "world") openWorld(app, runner, text);
      else if (opened.kind === "scenario") openScenarioFile(app, link_of_scenario_file(text));
      else {
        const { is_blank, faults } = read_link(opened.link);
        if (is_blank)
          throw new Error(faults[0] ?? "It holds no scenario. That is the part of a link after its `#`.");
        openLink(app, opened.link);
      }
      pasted.value = "";
      dialog.close();
    } catch (error) {
      const message = `${name} did not open. ${complaint(error)}`;
      if (dialog.open) fill(byId("open-error"), rich(message));
      else notify(message, { isFault: true });
    }
  };
  const openFile = (/** @type {File} */ file) => open(file.name, () => readText(file));

  onClick("open", () => {
    listDrafts();
    fill(byId("open-error"), []);
    dialog.showModal();
  });
  onClick("open-file", () => chooseFile(openFile));
  onClick("open-pasted", () => open("The text", () => pasted.value));
  onClick("forget", () => {
    if (byId("forget").dataset.sure === "yes") forgetEverything(app);
    else askAgain(true);
  });
  app.on("forgotten", () => {
    pasted.value = "";
    askAgain(false);
    listDrafts();
  });
  dialog.addEventListener("close", () => askAgain(false));
  // Buttons here delete things, so a double click or a held key counts as one press.
  dialog.addEventListener(
    "click",
    (event) => event.detail > 1 && isOnButton(event) && event.stopPropagation(),
    true,
  );
  dialog.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isOnButton(event) && event.preventDefault(),
  );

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

const isOnButton = (/** @type {Event} */ { target }) => target instanceof HTMLButtonElement;

/** Clearing cannot be undone, and a sandboxed frame may not call `confirm`. */
function askAgain(/** @type {boolean} */ isAsking) {
  byId("forget").dataset.sure = isAsking ? "yes" : "no";
  byId("forget").textContent = isAsking
    ? "Press again to clear everything for good"
    : "Clear everything stored";
}

/**
 * A file with a plan or behaviours is an edit like any other, so Undo takes it back.
 * @param {App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {string} name
 * @param {string} text
 */
function openText(app, runner, name, text) {
  const place = app.session.place_text(name, text, app.shown.editing);
  if (place.elsewhere) startAfresh(app, place.elsewhere);
  const doc = app.shown;
  // In a challenge, a file's name may well mention the species that is fixed.
  const language = app.world.texts.find(({ key }) => key === place.key)?.language;
  const alike = app.world.texts.filter((text) => text.language === language).map(({ key }) => key);
  const key = [place.key, ...alike].find((key) => doc.mayChange(key));
  if (!key) throw new Error(`This lesson does not let you change the ${language}.`);
  replaceText(app, runner, key, text);
}

/**
 * A world with the title of the one on show is a new version of it, and keeps its plans.
 * @param {App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {string} text
 */
function openWorld(app, runner, text) {
  const [link, { key, language }] = [link_of_world_file(text), app.textOf("world")];
  const isVersion = language === "world" && read_link(link).world_title === app.world.title;
  if (isVersion && app.shown.mayChange(key)) return replaceText(app, runner, key, text);
  openScenarioFile(app, link);
  if (app.world.species_count > 0)
    notify(
      "A .world file holds no plans, so its creatures do nothing yet. Write each one's under Plan, or open its .lap file.",
    );
}

/**
 * @param {App} app
 * @param {import("../core/runner.js").Runner} runner
 * @param {string} key
 * @param {string} text
 */
function replaceText(app, runner, key, text) {
  app.shown.checkLength(key, text);
  if (app.shown === app.work && app.viewing) app.open({});
  app.show("play");
  runner.reset();
  app.changeOrSay({ kind: "text", key, text: text.replace(/\r\n?/g, "\n") });
  app.edit(key);
}
