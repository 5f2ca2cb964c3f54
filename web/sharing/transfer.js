// Text on its way out: downloads and the clipboard.

import { byId, h, setText } from "../core/dom.js";
import { notify } from "../core/notices.js";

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
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  if (window === top) return;
  if (typeof content === "string")
    showText(
      name,
      "If no download began, this site blocks them. Copy the text into a file of that name.",
      content,
    );
  else
    notify("If no download began, this site blocks them. Save SVG gives the same picture as text to copy.");
}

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
