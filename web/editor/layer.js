// The highlighted copy of the text that shows through the textarea, with its gutter.
//
// Every line is there, so that all wrap as the textarea's do, but only those near the view are highlighted.

import { CONSTANTS } from "../core/constants.js";
import { highlight } from "../generated/wasm.js";
import { Line } from "./line.js";

/** @import { Language, Span } from "../generated/wasm.js" */

const MARKS = /** @type {const} */ (["error", "warning", "match", "fired", "unready", "failed", "faulty"]);
/** A character's style holds its token class in the low bits, and one bit for each mark above them. */
const CLASS_BITS = 4;
/** A longer line would take thousands of elements. */
const LONGEST_HIGHLIGHTED = 2000;
/** Lines highlighted above and below the view. */
const MARGIN = 40;

export class Layer {
  #root;
  #text = "";
  /** @type {Language | undefined} */
  #language;
  #tokenStyles = new Uint16Array();
  /** @type {Map<string, Span[]>} */
  #marks = new Map();
  /** @type {Map<number, import("./line.js").Margin>} By line number. */
  #gutter = new Map();
  /** @type {Line[]} */
  #lines = [];
  #view = { first: 0, last: 2 * MARGIN };
  /** @type {{ line: Line, height: number } | undefined} The line at the top of the view, as it was last scrolled. */
  #anchor;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} scroller
   * @param {HTMLElement} textarea
   */
  constructor(root, scroller, textarea) {
    this.#root = root;
    const follow = () => {
      const { top, bottom } = scroller.getBoundingClientRect();
      this.#view = { first: this.#lineAt(top) - MARGIN, last: this.#lineAt(bottom) + MARGIN };
      this.render();
    };
    let width = 0;
    const heightOf = (/** @type {Line} */ { row }) =>
      row.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.addEventListener("scroll", () => {
      follow();
      const line = this.#lines[this.#view.first + MARGIN];
      if (textarea.clientWidth === width) this.#anchor = { line, height: heightOf(line) };
    });
    const observer = new ResizeObserver(() => {
      // At another width the lines above wrap otherwise, and would push the view away.
      if (textarea.clientWidth > 0 && textarea.clientWidth !== width) {
        width = textarea.clientWidth;
        if (this.#anchor) scroller.scrollTop += heightOf(this.#anchor.line) - this.#anchor.height;
      }
      follow();
    });
    for (const element of [root, scroller, textarea]) observer.observe(element);
  }

  /**
   * @param {string} text
   * @param {Language} language
   */
  setText(text, language) {
    if (text === this.#text && language === this.#language) return;
    this.#language = language;
    this.#anchor = undefined;
    this.#layOut(text);
    const tokens = highlight(language, text);
    for (let at = 0; at < tokens.length; at += 3)
      this.#tokenStyles.fill(tokens[at + 2] + 1, tokens[at], tokens[at + 1]);
  }

  /** @param {string} text */
  #layOut(text) {
    this.#text = text;
    this.#tokenStyles = new Uint16Array(text.length);
    // Lines are matched from the end too, so that adding one does not rewrite all below it.
    const [texts, lines] = [text.split("\n"), this.#lines];
    const shared = Math.min(lines.length, texts.length);
    let kept = shared;
    while (
      kept > 0 &&
      lines[lines.length - shared + kept - 1].text === texts[texts.length - shared + kept - 1]
    )
      kept--;
    for (const { row } of lines.splice(kept, lines.length - shared)) row.remove();
    const added = texts.slice(shared).map(() => new Line());
    for (const { row } of added) this.#root.insertBefore(row, lines[kept]?.row ?? null);
    this.#lines = [...lines.slice(0, kept), ...added, ...lines.slice(kept)];
    let start = 0;
    this.#lines.forEach((line, index) => {
      line.place(texts[index], start);
      start += line.text.length + 1;
    });
  }

  /**
   * @param {typeof MARKS[number]} kind
   * @param {Span[]} spans
   */
  mark(kind, spans) {
    this.#marks.set(kind, spans);
  }

  /**
   * @param {import("./margins.js").Margins} margins
   * @param {Set<string>} breakpoints
   */
  setGutter(margins, breakpoints) {
    this.#gutter.clear();
    for (const [line, { tone, sides, keys }] of margins) {
      const hasBreakpoint = keys.some((key) => breakpoints.has(key));
      this.#gutter.set(line, { tone, sides, takesBreakpoint: keys.length > 0, hasBreakpoint });
    }
  }

  render() {
    const styles = this.#tokenStyles.slice();
    MARKS.forEach((kind, bit) => {
      for (const { start, end } of this.#marks.get(kind) ?? []) {
        const from = Math.max(Math.min(start.offset, end.offset - 1), 0);
        for (let at = from; at < Math.min(end.offset, styles.length); at++)
          styles[at] |= 1 << (CLASS_BITS + bit);
      }
    });
    for (const [index, line] of this.#lines.entries()) {
      if (index < this.#view.first || index > this.#view.last) {
        line.showFar();
        continue;
      }
      const runs =
        line.text.length <= LONGEST_HIGHLIGHTED ? runsOf(styles, line.start, line.text.length) : [];
      line.showRuns(runs, (style) => this.#classesOf(style));
      line.showMargin(index + 1, this.#gutter.get(index + 1));
    }
  }

  /** @param {number} style */
  #classesOf(style) {
    const token = CONSTANTS.token_classes[(style & ((1 << CLASS_BITS) - 1)) - 1];
    const names = [token, ...MARKS.filter((_, bit) => style & (1 << (CLASS_BITS + bit)))];
    return names.flatMap((name) => (name ? `is-${name}` : [])).join(" ");
  }

  /**
   * The index of the line at a height on screen.
   * @param {number} y
   */
  #lineAt(y) {
    let [low, high] = [0, this.#lines.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#lines[middle].row.getBoundingClientRect().top < y) low = middle;
      else high = middle;
    }
    return low;
  }

  /**
   * The number of the line that holds a clicked element, or 0.
   * @param {EventTarget | null} target
   */
  lineOf(target) {
    return this.#lines.findIndex(({ row }) => target instanceof Node && row.contains(target)) + 1;
  }

  /**
   * Where an offset is on screen.
   * @param {number} offset
   */
  rectAt(offset) {
    return (this.#lines.findLast(({ start }) => start <= offset) ?? this.#lines[0]).rectAt(offset);
  }
}

/**
 * The length and style of each stretch of one style, flat.
 * @param {Uint16Array} styles
 * @param {number} start
 * @param {number} length
 */
function runsOf(styles, start, length) {
  const runs = [];
  for (let from = start, at = start + 1; at <= start + length; at++) {
    if (at < start + length && styles[at] === styles[from]) continue;
    runs.push(at - from, styles[from]);
    from = at;
  }
  return runs;
}
