// Every version that one text has had. It is a tree, so that typing after an undo loses nothing.

/**
 * A version is its parent with `from` up to `to` replaced by `text`. The first has no parent.
 * @typedef {[parent: number, from: number, to: number, text: string, time: number]} Version
 * @typedef {{ versions: Version[], at: number }} StoredHistory
 */

/**
 * The one stretch in which two texts differ: `from` up to `to` of the first became `text`.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const shared = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shared && before[from] === after[from]) from++;
  while (tail < shared - from && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from, to: before.length - tail, text: after.slice(from, after.length - tail) };
}

/**
 * Whether a change throws away most of a text. A new layout does not.
 * @param {string} before
 * @param {string} after
 */
export function wipes(before, after) {
  const losesMost = (/** @type {string[]} */ [old, fresh]) => {
    const { from, to } = difference(old, fresh);
    return to - from > Math.max(old.length / 2, 8);
  };
  return losesMost([before, after]) && losesMost([before, after].map((text) => text.replace(/\s+/g, "")));
}

export class History {
  /** @type {string | undefined} */
  #text;
  /** @type {string | undefined} The text before the last version, for as long as more may join that. */
  #before;

  /** @param {StoredHistory} stored */
  constructor({ versions, at }) {
    this.versions = versions;
    this.at = at;
  }

  /** The text at `at`. Of many drafts that are listed, few are read. */
  get text() {
    this.#text ??= this.textAt(this.at);
    return this.#text;
  }

  /** @param {string} text */
  static of(text, time = Date.now()) {
    return new History({ versions: [[-1, 0, 0, text, time]], at: 0 });
  }

  /** @param {number} index */
  textAt(index) {
    const line = [];
    for (let at = index; at >= 0; at = this.versions[at][0]) line.push(this.versions[at]);
    return line.reduceRight((whole, [, from, to, text]) => whole.slice(0, from) + text + whole.slice(to), "");
  }

  /**
   * @param {string} next
   * @param {boolean} [joins] Whether it is part of the same burst as the last change.
   */
  add(next, joins = false) {
    if (next === this.text) return;
    if (joins && this.#before !== undefined) {
      [this.at, this.#text] = [this.versions[this.at][0], this.#before];
      this.versions.pop();
    }
    this.#before = next === this.text ? undefined : this.text;
    if (next === this.text) return;
    const { from, to, text } = difference(this.text, next);
    this.at = this.versions.push([this.at, from, to, text, Date.now()]) - 1;
    this.#text = next;
  }

  /**
   * The version that Undo or Redo leads to, or -1.
   * @param {"undo" | "redo"} way
   */
  neighbour(way) {
    return way === "undo"
      ? this.versions[this.at][0]
      : this.versions.findLastIndex(([parent]) => parent === this.at);
  }

  /** @param {number} index */
  goTo(index) {
    [this.at, this.#text, this.#before] = [index, undefined, undefined];
  }

  /** @returns {StoredHistory} */
  toJSON() {
    return { versions: this.versions, at: this.at };
  }
}
