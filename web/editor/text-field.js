// Changes the textarea as typing would, so that its own undo keeps working.

export class TextField {
  #show;

  /**
   * @param {HTMLTextAreaElement} textarea
   * @param {import("./layer.js").Layer} layer
   * @param {() => void} show Brings the textarea on show.
   */
  constructor(textarea, layer, show) {
    this.textarea = textarea;
    this.layer = layer;
    this.#show = show;
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  replace(start, end, text) {
    this.#select(start, end);
    // Deprecated, but nothing else puts a change on the undo stack.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.#reveal(this.textarea.selectionStart);
  }

  /**
   * @param {number} start
   * @param {number} [end]
   */
  goTo(start, end = start) {
    this.#select(start, end);
    this.#reveal(start);
  }

  #select(/** @type {number} */ start, /** @type {number} */ end) {
    if (this.textarea !== document.activeElement) {
      this.#show();
      this.textarea.focus({ preventScroll: true });
    }
    this.textarea.setSelectionRange(start, end);
  }

  /** Scrolls the editor alone. `scrollIntoView` would also move a page that embeds this one. */
  #reveal(/** @type {number} */ offset) {
    const scroller = /** @type {HTMLElement} */ (this.textarea.closest(".scroll"));
    const [place, box] = [this.layer.rectAt(offset), scroller.getBoundingClientRect()];
    if (place.top < box.top || place.bottom > box.bottom)
      scroller.scrollTop += place.top - (box.top + box.bottom) / 2;
  }
}
