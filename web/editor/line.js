// One line of the highlighted copy. It touches the DOM only when what it shows has changed.

import { fill, h } from "../core/dom.js";
import { sharesKey, shareViews } from "./shares.js";

/** @typedef {{ tone: string, sides: import("./shares.js").Sides, takesBreakpoint: boolean, hasBreakpoint: boolean }} Margin */

export class Line {
  text = "";
  /** Its offset in the whole text. */
  start = 0;
  #shares = h("span", { class: "side-shares" });
  #code = h("span", { class: "source" });
  row = h("div", { class: "line" }, this.#shares, this.#code);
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

  /**
   * @param {number[]} runs Lengths and styles, flat. With none, the text is plain.
   * @param {(style: number) => string} classesOf
   */
  showRuns(runs, classesOf) {
    if (runs.join() === this.#shownRuns) return;
    this.#shownRuns = runs.join();
    const parts = [];
    for (let run = 0, at = 0; run < runs.length; at += runs[run], run += 2) {
      const [part, style] = [this.text.slice(at, at + runs[run]), runs[run + 1]];
      parts.push(style === 0 ? part : h("span", { class: classesOf(style) }, part));
    }
    this.#code.replaceChildren(...(runs.length > 0 ? parts : [this.text]));
  }

  /**
   * @param {number} number Or 0 for none.
   * @param {Margin | undefined} margin
   */
  showMargin(number, margin) {
    const key = number
      ? `${number} ${margin?.tone} ${sharesKey(margin?.sides ?? [])} ${margin?.takesBreakpoint} ${margin?.hasBreakpoint}`
      : "";
    if (key === this.#shownMargin) return;
    this.#shownMargin = key;
    this.row.dataset.number = number ? String(number) : "";
    this.row.classList.toggle("element", Boolean(margin?.takesBreakpoint));
    this.row.classList.toggle("breakpoint", Boolean(margin?.hasBreakpoint));
    fill(this.#shares, margin ? shareViews(margin.sides, margin.tone) : []);
  }

  /**
   * Where an offset in the whole text is on screen.
   * @param {number} offset
   */
  rectAt(offset) {
    const walker = document.createTreeWalker(this.#code, NodeFilter.SHOW_TEXT);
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
    return this.#code.getBoundingClientRect();
  }
}
