// The breakpoints that the user has set, in the gutter, the tree or the inspector.

import { byId } from "../core/dom.js";
import { announce } from "../core/notices.js";

export class Breakpoints {
  /** @type {Set<string>} */
  keys = new Set();
  #app;
  #boxes = ["break-death", "break-interruption", "break-selected"].map((id) => byId(id, "input"));

  /** @param {import("../core/app.js").App} app */
  constructor(app) {
    this.#app = app;
    for (const box of this.#boxes) box.addEventListener("change", () => this.#send());
    app.on("opened", () => this.#send());
    app.on("terms", () => {
      if (!app.lesson) return;
      this.keys.clear();
      for (const box of this.#boxes) box.checked = false;
    });
    app.on("world", () => this.keys.clear());
  }

  /** @param {string} key */
  toggle(key) {
    if (!this.keys.delete(key)) this.keys.add(key);
    announce(this.keys.has(key) ? "Breakpoint set." : "Breakpoint removed.");
    this.#send();
  }

  #send() {
    const [on_death, on_interruption, selected_only] = this.#boxes.map((box) => box.checked);
    this.#app.session.set_breakpoints({ elements: [...this.keys], on_death, on_interruption, selected_only });
    this.#app.emit("breakpoints");
  }
}
