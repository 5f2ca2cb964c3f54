// The bar that says what is on show in place of the work.

import { byId, fill, h, onClick } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { keepAsMine } from "./desk.js";

/** @param {import("../core/app.js").App} app */
export function mountViewingBar(app) {
  let shown = "";
  app.on(["opened", "view", "changed", "typed"], () => {
    const { viewing, view } = app;
    byId("viewing").hidden = !viewing;
    document.body.classList.toggle("viewing", Boolean(viewing));
    const [where, aside] =
      view !== "play"
        ? ["Play is showing", "Here, everything means your own work."]
        : [
            "Viewing",
            viewing?.isEdited
              ? "Your changes here are a draft, apart from your work."
              : "Your own work is as you left it.",
          ];
    const lead = `${where} ${viewing?.caption ?? viewing?.name}.`;
    if (viewing && lead + aside !== shown) fill(byId("viewing-text"), [h("strong", {}, lead), ` ${aside}`]);
    shown = viewing ? lead + aside : "";
  });
  onClick("back-to-work", () => {
    const wasEdited = app.viewing?.isEdited;
    app.open({ view: app.view });
    if (wasEdited) notify("What you changed there is kept as a draft, under Open.");
  });
  onClick("keep-as-mine", () => keepAsMine(app));
}
