// The field for a class list. One that is too long for a textarea is kept aside, and only its start is shown.

import { button, fill, h } from "../core/dom.js";
import { whole } from "../core/words.js";

/** The browser would take a tenth of a second to lay out more. */
const MOST_TO_EDIT = 300_000;
const PREVIEW = 5000;

export class ListField {
  #area;
  #note = h("p", { class: "note" });
  /** @type {string | undefined} */
  #long;

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.#area = area;
    area.parentElement?.after(this.#note);
    area.addEventListener("paste", (event) => {
      const { value, selectionStart, selectionEnd } = area;
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (!area.readOnly && pasted.length <= MOST_TO_EDIT) return;
      event.preventDefault();
      this.#enter(
        area.readOnly ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd),
      );
    });
  }

  get text() {
    return this.#long ?? this.#area.value;
  }

  set text(text) {
    const isLong = text.length > MOST_TO_EDIT;
    this.#long = isLong ? text : undefined;
    this.#area.value = isLong ? `${text.slice(0, PREVIEW)}…` : text;
    this.#area.readOnly = isLong;
    const words = `This is the start of a list of ${whole(text.length)} characters, too long to edit here. A paste replaces it. `;
    fill(this.#note, isLong ? [words, button("Clear it", () => this.#enter(""), { class: "link" })] : []);
  }

  /** As if it had been typed. */
  #enter(/** @type {string} */ text) {
    this.text = text;
    this.#area.dispatchEvent(new Event("input", { bubbles: true }));
    this.#area.focus();
  }
}
