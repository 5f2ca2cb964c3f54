// Indenting, outdenting and commenting out whole lines.

const SCRIPT = { indent: "    ", comment: "#" };
const STYLES = { plan: { indent: "  ", comment: ";" }, behaviours: SCRIPT, world: SCRIPT };
/** @type {Record<string, string>} With Ctrl or Cmd. */
const CHORDS = { "]": "indent", "[": "outdent", "/": "comment", ";": "comment" };

/** @type {Record<string, (lines: string[], style: typeof STYLES.plan) => string[]>} */
const EDITS = {
  indent: (lines, { indent }) => lines.map((line) => (line || lines.length === 1 ? indent + line : line)),
  outdent: (lines, { indent }) =>
    lines.map((line) => line.replace(new RegExp(`^( {1,${indent.length}}|\t)`), "")),
  comment(lines, { comment }) {
    const filled = lines.filter((line) => line.trim());
    if (filled.every((line) => line.trim().startsWith(comment)))
      return lines.map((line) => line.replace(new RegExp(`^(\\s*)${comment} ?`), "$1"));
    const margin = Math.min(...filled.map((line) => line.search(/\S/)));
    return lines.map((line) =>
      line.trim() ? `${line.slice(0, margin)}${comment} ${line.slice(margin)}` : line,
    );
  },
};

/**
 * Returns a handler, which says whether it took the key. Tab passes through the editor until one has begun to work in it,
 * and again after Esc.
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function lineKeys(app, field) {
  const { textarea } = field;
  let takesTab = false;
  for (const type of ["focus", "input", "pointerup"]) {
    textarea.addEventListener(type, () => {
      takesTab = type !== "focus";
    });
  }

  const edit = (/** @type {string} */ name) => {
    const { value, selectionStart: from, selectionEnd: to } = textarea;
    const start = value.slice(0, from).lastIndexOf("\n") + 1;
    // A selection that ends at the start of a line does not take that line in.
    const end = `${value}\n`.indexOf("\n", to > from && value[to - 1] === "\n" ? to - 1 : to);
    const edited = EDITS[name](value.slice(start, end).split("\n"), STYLES[app.editing.language]).join("\n");
    const growth = edited.length - (end - start);
    if (edited === value.slice(start, end)) return;
    field.replace(start, end, edited);
    if (from === to) field.point(Math.max(from + growth, start));
    else field.point(start, end + growth);
  };

  /** Where indentation has a meaning, Backspace takes away a whole level. */
  const isAfterIndentation = () => {
    const { value, selectionStart: from, selectionEnd: to } = textarea;
    const before = value.slice(value.lastIndexOf("\n", from - 1) + 1, from);
    return app.editing.language !== "plan" && from === to && /^( {4})+$/.test(before);
  };

  /** An `else` or `elif` that is still in line with the block which it ends. */
  const isAfterUnmovedElse = () => {
    const before = textarea.value.slice(0, textarea.selectionStart).split("\n").slice(-2).join("\n");
    return app.editing.language !== "plan" && /^( {5,})(?!if |elif )\S.*\n\1(else|elif .*)$/.test(before);
  };

  const editFor = (/** @type {KeyboardEvent} */ { key, shiftKey, ctrlKey, metaKey, altKey }) => {
    if (key === "Tab" && takesTab) return shiftKey ? "outdent" : "indent";
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return CHORDS[key];
    return key === "Backspace" && isAfterIndentation() ? "outdent" : undefined;
  };

  return (/** @type {KeyboardEvent} */ event) => {
    const { key } = event;
    if (key !== "Tab" && key !== "Shift") takesTab = key !== "Escape";
    if (key === ":" && !textarea.readOnly && isAfterUnmovedElse()) edit("outdent");
    const name = editFor(event);
    if (!name || textarea.readOnly) return false;
    edit(name);
    return true;
  };
}
