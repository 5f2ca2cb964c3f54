// What one tab must do when another changes what is stored.

import { clearEverything, onClearedElsewhere } from "../core/storage.js";
import { deferred } from "../core/timing.js";
import { workIn } from "./desk.js";
import { Doc } from "./doc.js";

/** @import { App } from "../core/app.js" */

/** The other tab saves on every key. */
const QUIET_MS = 300;

/** @param {App} app */
export function followOtherTabs(app) {
  onClearedElsewhere(() => forgetHere(app));
  // There is one work in each lesson, so a key pressed here must go on from what was done there.
  const catchUp = deferred(() => {
    const work = app.work.lesson && workIn(app, app.work.lesson);
    if (!work || work === app.work) return;
    work.editing = app.work.editing;
    app.open({ work, viewing: app.viewing, view: app.view }, true);
  });
  addEventListener("storage", () => catchUp.after(QUIET_MS));
}

/**
 * Leaves nothing of the student's in storage, nor in any tab of the page.
 * @param {App} app
 */
export function forgetEverything(app) {
  clearEverything();
  forgetHere(app);
}

/** @param {App} app */
function forgetHere(app) {
  app.abandon();
  app.open({ work: new Doc("") }, true);
  app.emit("forgotten");
}
