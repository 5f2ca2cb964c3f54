// The highlighted copy of the text that shows through the textarea, with its gutter.
// Only lines that differ from what is on screen are rebuilt.

import { h, percent, setText, styled } from "../core/dom.js";
import { constants, highlight } from "../generated/wasm.js";

/** @import { PlanView, Span } from "../generated/wasm.js" */

const MARKS = /** @type {const} */ (["error", "warning", "match", "fired", "failed"]);
/** A character's style holds its token class in the low bits, and one bit for each mark above them. */
const CLASS_BITS = 4;
/** A longer line would take thousands of elements. */
const LONGEST_HIGHLIGHTED = 2000;

/** @typedef {{ key: string, start: number, row: HTMLElement, code: HTMLElement, share: HTMLElement, gutterKey: string }} Line */

export class Layer {
  #root;
  #classes = constants().token_classes;
  #text = "";
  #tokenStyles = new Uint16Array();
  /** @type {Map<string, Span[]>} */
  #marks = new Map();
  /** @type {Map<number, { tone: string, share: number | undefined, hasBreakpoint: boolean }>} By line number. */
  #gutter = new Map();
  /** @type {Line[]} */
  #lines = [];
  #isStale = true;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {string} text */
  setText(text) {
    if (text === this.#text) return;
    this.showPlain(text, false);
    const tokens = highlight(text);
    for (let at = 0; at < tokens.length; at += 3)
      this.#tokenStyles.fill(tokens[at + 2] + 1, tokens[at], tokens[at + 1]);
  }

  /** @param {string} text */
  showPlain(text, now = true) {
    this.#text = text;
    this.#tokenStyles = new Uint16Array(text.length);
    this.#isStale = true;
    if (now) this.render();
  }

  /**
   * @param {typeof MARKS[number]} kind
   * @param {Span[]} spans
   */
  mark(kind, spans) {
    this.#isStale ||= JSON.stringify(spans) !== JSON.stringify(this.#marks.get(kind));
    this.#marks.set(kind, spans);
  }

  /**
   * @param {PlanView | undefined} plan
   * @param {number[]} shares
   * @param {Set<string>} breakpoints
   */
  setGutter(plan, shares, breakpoints) {
    this.#gutter.clear();
    plan?.outline.entries.forEach(({ span }, index) => {
      const entry = this.#gutter.get(span.start.line) ?? {
        tone: plan.tones[index],
        share: shares[index],
        hasBreakpoint: false,
      };
      entry.hasBreakpoint ||= breakpoints.has(plan.keys[index]);
      this.#gutter.set(span.start.line, entry);
    });
  }

  render() {
    if (this.#isStale) this.#renderText();
    this.#isStale = false;
    this.#lines.forEach((line, index) => {
      const entry = this.#gutter.get(index + 1);
      const label = entry?.share === undefined ? "" : percent(entry.share);
      const key = entry ? `${entry.tone} ${label} ${entry.hasBreakpoint}` : "";
      if (key === line.gutterKey) return;
      line.gutterKey = key;
      line.row.className = `line${entry ? " element" : ""}${entry?.hasBreakpoint ? " breakpoint" : ""}${label === "0%" ? " starved" : ""}`;
      setText(styled(line.share, { tone: `var(--${entry?.tone})`, share: entry?.share ?? 0 }), label);
    });
  }

  #renderText() {
    const styles = this.#tokenStyles.slice();
    MARKS.forEach((kind, bit) => {
      for (const { start, end } of this.#marks.get(kind) ?? []) {
        const from = Math.max(Math.min(start.offset, end.offset - 1), 0);
        for (let at = from; at < Math.min(end.offset, styles.length); at++)
          styles[at] |= 1 << (CLASS_BITS + bit);
      }
    });
    let start = 0;
    const wanted = this.#text.split("\n").map((text) => {
      const runs = text.length > LONGEST_HIGHLIGHTED ? [text.length, 0] : runsOf(styles, start, text.length);
      const line = { key: `${runs}|${text}`, start, text, runs };
      start += text.length + 1;
      return line;
    });

    // Lines are matched from both ends, so that adding one does not rebuild all below it.
    const lines = this.#lines;
    const shared = Math.min(lines.length, wanted.length);
    let tail = 0;
    while (tail < shared && lines.at(-1 - tail)?.key === wanted.at(-1 - tail)?.key) tail++;
    const surplus = lines.length - wanted.length;
    for (const { row } of lines.splice(shared - tail, Math.max(surplus, 0))) row.remove();
    const added = Array.from({ length: Math.max(-surplus, 0) }, emptyLine);
    for (const { row } of added) this.#root.insertBefore(row, lines[shared - tail]?.row ?? null);
    this.#lines = [...lines.slice(0, shared - tail), ...added, ...lines.slice(shared - tail)];
    wanted.forEach(({ key, start, text, runs }, index) => {
      const line = this.#lines[index];
      if (line.key !== key) line.code.replaceChildren(...this.#spans(text, runs));
      Object.assign(line, { key, start });
    });
  }

  /**
   * @param {string} text
   * @param {number[]} runs
   */
  #spans(text, runs) {
    const spans = [];
    for (let run = 0, at = 0; run < runs.length; at += runs[run], run += 2) {
      const [part, style] = [text.slice(at, at + runs[run]), runs[run + 1]];
      const names = [
        this.#classes[(style & ((1 << CLASS_BITS) - 1)) - 1],
        ...MARKS.filter((_, bit) => style & (1 << (CLASS_BITS + bit))),
      ];
      spans.push(
        style === 0
          ? part
          : h(
              "span",
              {
                class: names
                  .filter(Boolean)
                  .map((name) => `is-${name}`)
                  .join(" "),
              },
              part,
            ),
      );
    }
    return spans;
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
    const line = this.#lines.findLast(({ start }) => start <= offset) ?? this.#lines[0];
    const walker = document.createTreeWalker(line.code, NodeFilter.SHOW_TEXT);
    for (
      let left = offset - line.start, node = walker.nextNode();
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
    return line.code.getBoundingClientRect();
  }
}

/** @returns {Line} */
function emptyLine() {
  const [share, code] = [h("span", { class: "share" }), h("span", { class: "source" })];
  return { key: "", start: 0, row: h("div", { class: "line" }, share, code), code, share, gutterKey: "" };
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
