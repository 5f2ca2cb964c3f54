// The textarea as a view of one text. Every change to it goes through the app's door.

import { inNextFrame } from "../core/timing.js";

/** A longer pause in typing begins a new step of Undo. */
const BURST_MS = 700;

export class TextField {
  #app;
  #show;
  /** The value as the app last knew it. */
  #known = "";
  /** Where and when the last key landed, if more may join it. */
  #burst = { caret: -1, time: 0 };
  /** @type {WeakMap<object, [left: number, top: number]>} How far each text was scrolled, by its history. */
  #scrolled = new WeakMap();
  /** @type {object | undefined} */
  #shownHistory;
  /** @type {[left: number, top: number] | undefined} Where to scroll to in the next frame. */
  #place;
  /** @type {number | undefined} The offset to bring into view then. */
  #revealed;
  #scrollSoon = inNextFrame(() => this.#scroll()).soon;

  /**
   * @param {import("../core/app.js").App} app
   * @param {HTMLTextAreaElement} textarea
   * @param {import("./layer.js").Layer} layer
   * @param {() => void} show Brings the textarea on show.
   */
  constructor(app, textarea, layer, show) {
    this.#app = app;
    this.textarea = textarea;
    this.layer = layer;
    this.#show = show;
    let standsAlone = false;
    textarea.addEventListener("beforeinput", ({ inputType }) => {
      standsAlone = /Paste|Drop|Cut|Drag/.test(inputType);
      if (standsAlone || !this.#isAtBurst()) this.#endBurst();
    });
    textarea.addEventListener("input", () => {
      // Chromium reports an insertion once for each of its lines.
      if (textarea.value !== this.#known) this.#send();
      if (standsAlone) this.#endBurst();
    });
    app.on(["editing", "shown"], () => this.#endBurst());
    // A text that came in behind another tab is scrolled once it is on show.
    new ResizeObserver(() => this.#scroll()).observe(this.#scroller());
  }

  /** Says whether the text is other than it was. */
  showText(/** @type {string} */ text) {
    if (text === this.textarea.value) return false;
    this.textarea.value = this.#known = text;
    this.#endBurst();
    return true;
  }

  /**
   * Runs `layOut`, which may bring in another text. Each comes back where it was left, and a new one at its top.
   * @param {() => void} layOut
   */
  keepingPlace(layOut) {
    const [scroller, history] = [this.#scroller(), this.#app.shown.histories[this.#app.editing.key]];
    this.#shownHistory ??= history;
    if (history === this.#shownHistory) return layOut();
    this.#scrolled.set(this.#shownHistory, this.#place ?? [scroller.scrollLeft, scroller.scrollTop]);
    this.#shownHistory = history;
    layOut();
    [this.#place, this.#revealed] = [this.#scrolled.get(history) ?? [0, 0], undefined];
    this.#scrollSoon();
  }

  /** Puts text at the caret, as part of the typing. */
  type(/** @type {string} */ text) {
    if (this.textarea.readOnly) return;
    if (!this.#isAtBurst()) this.#endBurst();
    this.textarea.setRangeText(text, this.textarea.selectionStart, this.textarea.selectionEnd, "end");
    this.#send();
    this.#reveal(this.textarea.selectionStart);
  }

  /**
   * Makes a change that is one step of Undo.
   * @param {number} start
   * @param {number} end
   * @param {string} part
   * @param {number} [caret]
   */
  replace(start, end, part, caret = start + part.length) {
    const text = this.textarea.value.slice(0, start) + part + this.textarea.value.slice(end);
    if (this.#app.changeOrSay({ kind: "text", key: this.#app.shown.editing, text })) this.goTo(caret);
  }

  /**
   * @param {number} start
   * @param {number} [end]
   */
  goTo(start, end = start) {
    if (this.textarea !== document.activeElement) {
      this.#show();
      this.textarea.focus({ preventScroll: true });
    }
    this.point(start, end);
  }

  /** Moves the caret and brings it into view, without taking the focus. */
  point(/** @type {number} */ start, end = start) {
    this.textarea.setSelectionRange(start, end);
    this.#reveal(start);
  }

  #send() {
    const typing =
      performance.now() - this.#burst.time < BURST_MS && this.#burst.caret >= 0 ? "goes on" : "begins";
    const before = this.#known;
    this.#known = this.textarea.value;
    if (!this.#app.changeOrSay({ kind: "text", key: this.#app.shown.editing, text: this.#known, typing }))
      return void this.showText(before);
    this.#burst = { caret: this.textarea.selectionEnd, time: performance.now() };
  }

  #isAtBurst() {
    const { selectionStart, selectionEnd } = this.textarea;
    return selectionStart === this.#burst.caret && selectionEnd === this.#burst.caret;
  }

  #endBurst() {
    this.#burst.caret = -1;
  }

  #scroller() {
    return /** @type {HTMLElement} */ (this.textarea.closest(".scroll"));
  }

  #reveal(/** @type {number} */ offset) {
    this.#revealed = offset;
    this.#scrollSoon();
  }

  /**
   * It needs the text laid out, which is slow for a long one, and so waits for a frame.
   * `scrollIntoView` would also move a page that embeds this one.
   */
  #scroll() {
    const scroller = this.#scroller();
    if (scroller.clientHeight === 0) return;
    if (this.#place) scroller.scrollTo(...this.#place);
    const offset = this.#revealed;
    this.#place = this.#revealed = undefined;
    if (offset === undefined) return;
    const [place, box] = [this.layer.rectAt(offset), scroller.getBoundingClientRect()];
    if (place.top < box.top || place.bottom > box.bottom)
      scroller.scrollTop += place.top - (box.top + box.bottom) / 2;
    if (place.left < box.left || place.left > box.right - 24)
      scroller.scrollLeft += place.left - (box.left + box.right) / 2;
  }
}
