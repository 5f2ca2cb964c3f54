// The controls for breakpoints, in the gutter, the tree or the inspector. The run itself holds them.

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
    // A breakpoint follows its element through an edit, and so may have another key.
    app.on("scenario", () => {
      const { elements, on_death, on_interruption, selected_only } = app.session.breakpoints();
      this.keys = new Set(elements);
      [on_death, on_interruption, selected_only].forEach((isSet, index) => {
        this.#boxes[index].checked = isSet;
      });
    });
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
