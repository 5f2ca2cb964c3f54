// Which parts of the page are on show: the view, the compact embed, presentation mode and dialogs.

import { byId, isShown, onClick } from "./dom.js";

/** @param {import("./app.js").App} app */
export function mountLayout(app) {
  keepScrollOfViews(app);
  for (const tab of byId("views").querySelectorAll("button")) {
    const view = /** @type {import("./app.js").View} */ (tab.dataset.view);
    tab.addEventListener("click", () => app.show(view));
    // A trap at the start comes before any view has been shown.
    app.on(["view", "crashed"], () => {
      tab.setAttribute("aria-current", app.view === view ? "page" : "false");
      byId(view).hidden = app.view !== view;
    });
  }

  app.on("view", () => {
    document.body.dataset.view = app.view;
    document.body.classList.toggle("embedded", Boolean(app.embed));
    for (const panel of byId("play").querySelectorAll("section")) {
      if (panel.dataset.panel) panel.hidden = app.embed?.includes(panel.dataset.panel) === false;
    }
  });

  app.on("slow", () => document.body.classList.remove("starting"));

  const present = (/** @type {boolean} */ isOn) => {
    byId("present").setAttribute("aria-pressed", String(isOn));
    document.documentElement.classList.toggle("presenting", isOn);
  };
  onClick("present", () => {
    present(!document.documentElement.classList.contains("presenting"));
    app.show("play");
  });
  document.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]")) present(false);
  });

  // A button that goes away when pressed would drop a keyboard user back at the top of the page.
  document.addEventListener("click", (event) => {
    const path = event.composedPath().filter((node) => node instanceof HTMLElement);
    const [active, heir] = [document.activeElement, path.find((node) => node.isConnected && isShown(node))];
    const isLost = active === document.body || (active instanceof HTMLElement && !isShown(active));
    if (!isLost || !heir || heir === path[0]) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}

/**
 * Whoever watches row 100 of a table comes back to row 100.
 * @param {import("./app.js").App} app
 */
function keepScrollOfViews(app) {
  /** @type {Map<string, number>} */
  const tops = new Map();
  let shown = app.view;
  app.on("view", () => {
    if (app.view === shown) return;
    if (shown !== "play") tops.set(shown, scrollY);
    shown = app.view;
    requestAnimationFrame(() => scrollTo(0, tops.get(shown) ?? 0));
  });
}
