// Keeps the address bar and the scenario in step, both ways.

import { notify } from "../core/notices.js";
import { throttled } from "../core/timing.js";
import { meta } from "./page-copy.js";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const WRITE_MS = 320;

/**
 * @param {"pushState" | "replaceState"} method
 * @param {unknown} state
 * @param {string} [fragment]
 */
function changeHistory(method, state, fragment) {
  try {
    history[method](state, "", fragment);
  } catch {
    // A frame with no address of its own has no history to change.
  }
}

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./drafts.js").Drafts} drafts
 */
export function followAddress(app, drafts) {
  /** Whether the address is the link as it arrived, and should stay so until something changes. */
  let isKept = false;
  let isArriving = false;
  let shown = location.hash;
  /** @type {string | undefined} */
  let notedDraft;

  const write = () => {
    if (isKept || location.hash !== shown) return;
    changeHistory(
      "replaceState",
      { draft: drafts.key },
      app.session.fragment({ ...app.linkOptions(), embed: app.embed }),
    );
    shown = location.hash;
  };
  const writeSoon = throttled(WRITE_MS, write);

  app.on("changed", () => {
    isKept = false;
    writeSoon();
  });
  // The address lags a burst of typing, so a reload finds the text through its draft.
  app.on("typed", () => {
    if (notedDraft !== drafts.key) changeHistory("replaceState", { draft: drafts.key });
    notedDraft = drafts.key;
  });
  app.on("leaving", () => {
    write();
    // An embedded page must not take over its host's Back button.
    if (window === top) changeHistory("pushState", null);
  });
  app.on("opened", () => {
    // A damaged link must not come to look whole, and a moment should survive a reload.
    isKept = isArriving && Boolean(app.opened?.is_moment || app.opened?.faults.length);
    if (!isArriving || !history.state?.draft) write();
  });

  const arrive = () => {
    shown = location.hash;
    isArriving = true;
    const draft = drafts.find(String(history.state?.draft));
    const link =
      location.hash.length > 1 || (location.search && !meta("link").content)
        ? location.href
        : meta("link").content;
    app.open(link, { plans: draft?.plans, inHistory: true });
    isArriving = false;
    return link;
  };
  addEventListener("hashchange", arrive);

  const [latest] = drafts.all();
  if (!arrive() && latest) {
    notify("You have a draft from before. It is also under Open.", {
      action: ["Restore it", () => drafts.restore(latest)],
    });
  }
}
