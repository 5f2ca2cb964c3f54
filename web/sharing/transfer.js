// Text on its way out: downloads and the clipboard.

import { byId, h, setText } from "../core/dom.js";
import { notify } from "../core/notices.js";

const CSV = "text/csv";
/** In bytes. A textarea with more would freeze the page. */
const MOST_TO_COPY = 2e6;

/**
 * @param {string} title
 * @param {string} note
 * @param {string} text
 */
function showText(title, note, text) {
  const field = byId("text-to-copy", "textarea");
  setText(byId("text-title"), title);
  setText(byId("text-note"), note);
  field.value = text;
  byId("text-dialog", "dialog").showModal();
  field.focus();
  field.select();
}

/**
 * A frame may drop a download without a word, so there the text is shown as well.
 * @param {string} name
 * @param {string | Blob} content
 */
export async function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  if (window === top) return;
  const blocked = "If no download began, this site blocks them.";
  if (typeof content !== "string" && content.type !== CSV)
    notify(`${blocked} Save SVG gives the same picture as text to copy.`);
  else if (typeof content !== "string" && content.size > MOST_TO_COPY)
    notify(`${blocked} Open the lab in a tab of its own.`);
  else
    showText(name, `${blocked} Copy the text into a file of that name.`, await new Response(content).text());
}

/** @param {BlobPart[]} parts */
export const csvFile = (parts) => new Blob(parts, { type: CSV });

/**
 * Says whether the clipboard took the text.
 * @param {string} text
 */
export async function tryToCopy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text, aside = "") {
  if (await tryToCopy(text)) notify(`${what} copied.${aside}`);
  else showText(what, `The clipboard is blocked here. Copy this by hand.${aside}`, text);
}

/** @param {string} title */
export const fileName = (title) =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60) ?? "animat-lab";
