// Undo and Redo, by button, key and menu. The browser's own undo is shared between fields, so it is kept out.

import { byId, onClick } from "../core/dom.js";
import { difference } from "../work/history.js";

const WAYS = /** @type {const} */ (["undo", "redo"]);

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountUndo(app, field) {
  const { textarea } = field;
  const go = (/** @type {"undo" | "redo"} */ way) => {
    const before = textarea.value;
    app.change({ kind: way, key: app.shown.editing });
    const { from, text } = difference(before, textarea.value);
    if (before !== textarea.value) field.point(from + (text.includes("\n") ? 0 : text.length));
  };

  for (const way of WAYS) {
    onClick(way, () => go(way));
    // Taking the focus would close a phone's keyboard.
    byId(way).addEventListener("mousedown", (event) => event.preventDefault());
  }
  app.on(["scenario", "editing", "typed"], () => {
    const { histories, editing } = app.shown;
    for (const way of WAYS) {
      const isPossible = app.shown.mayChange(editing) && histories[editing].neighbour(way) >= 0;
      // A disabled button would drop the keyboard's focus on the last step.
      byId(way).setAttribute("aria-disabled", String(!isPossible));
    }
  });

  document.addEventListener("keydown", (event) => {
    const way = wayOf(event);
    const isElsewhere =
      event.target instanceof Element &&
      event.target !== textarea &&
      event.target.matches("textarea, input:is([type=text], [type=number]), dialog, dialog *");
    if (!way || isElsewhere || !byId("plan").offsetParent) return;
    event.preventDefault();
    go(way);
  });

  // The Edit menu, or a shake. The browser aims it at whichever field it last saw change.
  document.addEventListener("beforeinput", (event) => {
    const isInEditor = document.activeElement === textarea;
    if (!event.inputType.startsWith("history") || (!isInEditor && event.target === document.activeElement))
      return;
    event.preventDefault();
    if (isInEditor) go(event.inputType === "historyUndo" ? "undo" : "redo");
  });
}

/** @param {KeyboardEvent} event */
function wayOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  // On a keyboard without Latin letters, a shortcut goes by its key's place.
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}
