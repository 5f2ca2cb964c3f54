// One line of the highlighted copy. It touches the DOM only when what it shows has changed.

import { fill, h } from "../core/dom.js";
import { sharesKey, shareViews } from "./shares.js";

/** @typedef {{ tone: string, sides: import("./shares.js").Sides, takesBreakpoint: boolean, hasBreakpoint: boolean }} Margin */

export class Line {
  text = "";
  /** Its offset in the whole text. */
  start = 0;
  row = h("div");
  /** @type {{ shares: HTMLElement, code: HTMLElement } | undefined} A line far from the view has none. */
  #parts;
  /** @type {string | undefined} */
  #shownRuns;
  #shownMargin = "";

  /**
   * @param {string} text
   * @param {number} start
   */
  place(text, start) {
    if (text !== this.text) this.#shownRuns = undefined;
    this.text = text;
    this.start = start;
  }

  /** As bare text in one element, which is all that it takes to wrap as the textarea does. */
  showFar() {
    if (!this.#parts && this.#shownRuns === "") return;
    [this.#parts, this.#shownRuns, this.#shownMargin] = [undefined, "", ""];
    this.row.className = "line far source";
    this.row.textContent = this.text;
  }

  #nearParts() {
    if (this.#parts) return this.#parts;
    this.#parts = { shares: h("span", { class: "side-shares" }), code: h("span", { class: "source" }) };
    this.#shownRuns = undefined;
    this.row.className = "line";
    this.row.replaceChildren(this.#parts.shares, this.#parts.code);
    return this.#parts;
  }

  /**
   * @param {number[]} runs Lengths and styles, flat. With none, the text is plain.
   * @param {(style: number) => string} classesOf
   */
  showRuns(runs, classesOf) {
    const { code } = this.#nearParts();
    if (runs.join() === this.#shownRuns) return;
    this.#shownRuns = runs.join();
    const parts = [];
    for (let run = 0, at = 0; run < runs.length; at += runs[run], run += 2) {
      const [part, style] = [this.text.slice(at, at + runs[run]), runs[run + 1]];
      parts.push(style === 0 ? part : h("span", { class: classesOf(style) }, part));
    }
    code.replaceChildren(...(runs.length > 0 ? parts : [this.text]));
  }

  /**
   * @param {number} number
   * @param {Margin | undefined} margin
   */
  showMargin(number, margin) {
    const { shares } = this.#nearParts();
    const key = `${number} ${margin?.tone} ${sharesKey(margin?.sides ?? [])} ${margin?.takesBreakpoint} ${margin?.hasBreakpoint}`;
    if (key === this.#shownMargin) return;
    this.#shownMargin = key;
    this.row.dataset.number = String(number);
    this.row.classList.toggle("thousands", number >= 1000);
    this.row.classList.toggle("element", Boolean(margin?.takesBreakpoint));
    this.row.classList.toggle("breakpoint", Boolean(margin?.hasBreakpoint));
    fill(shares, margin ? shareViews(margin.sides, margin.tone) : []);
  }

  /**
   * Where an offset in the whole text is on screen.
   * @param {number} offset
   */
  rectAt(offset) {
    const code = this.#parts?.code ?? this.row;
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    for (
      let left = offset - this.start, node = walker.nextNode();
      node instanceof Text;
      node = walker.nextNode()
    ) {
      if (left < node.length) {
        const range = new Range();
        range.setStart(node, left);
        range.setEnd(node, left + 1);
        return range.getBoundingClientRect();
      }
      left -= node.length;
    }
    return code.getBoundingClientRect();
  }
}
