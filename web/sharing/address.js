// Keeps the address bar and the scenario in step, both ways.

import { complaint } from "../core/engine.js";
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

  const write = () => {
    if (isKept || location.hash !== shown) return;
    // An experiment on an earlier scenario would push the present one out of the address.
    const { lesson, experiment, scenario } = app.linkOptions();
    const options = {
      lesson,
      embed: app.embed,
      experiment: scenario === app.session.fragment({}) ? experiment : undefined,
    };
    try {
      changeHistory("replaceState", null, app.session.address("", options));
    } catch (error) {
      complaint(error);
      changeHistory(
        "replaceState",
        { draft: drafts.key ?? history.state?.draft },
        app.session.fragment(options),
      );
    }
    shown = location.hash;
  };
  const writeSoon = throttled(WRITE_MS, write);

  app.on("changed", () => {
    isKept = false;
    writeSoon();
  });
  app.on("view", () => isArriving || writeSoon());
  // Where the address lags a burst of typing, or cannot hold the plan, a reload finds the text in its draft.
  app.on("typed", () => {
    if (history.state?.draft !== drafts.key) changeHistory("replaceState", { draft: drafts.key });
  });
  app.on("leaving", () => {
    write();
    // An embedded page must not take over its host's Back button.
    if (window === top) changeHistory("pushState", null);
  });
  app.on("opened", () => {
    // A damaged link must not come to look whole, and a moment should survive a reload.
    isKept = isArriving && Boolean(app.opened?.is_moment || app.opened?.faults.length);
    write();
  });

  const arrive = () => {
    // What was still being typed belongs to the entry just left, so it must not be written to this one.
    app.flush();
    shown = location.hash;
    isArriving = true;
    const hasLink = location.hash.length > 1 || (location.search && !meta("link").content);
    const link = hasLink ? location.href : meta("link").content;
    app.open(link, { plans: drafts.find(String(history.state?.draft))?.plans, inHistory: true });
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
