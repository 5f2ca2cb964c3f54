// Chooses files and reads them as text. The module that does the reading is inflated on first use.

import { Clerk } from "../core/clerk.js";
import { h } from "../core/dom.js";
import { inflate, lateScript } from "../core/engine.js";

/** @type {Promise<ArrayBuffer> | undefined} */
let readers;

/**
 * @param {File} file
 * @param {"text" | "class_list"} reader
 */
async function read(file, reader) {
  readers ??= lateScript("files").then(inflate);
  const clerk = new Clerk();
  document.body.classList.add("reading");
  try {
    const module = await readers;
    return await clerk.ask((services) => services.read(module, reader, file));
  } finally {
    clerk.dismiss();
    document.body.classList.remove("reading");
  }
}

export const readText = (/** @type {File} */ file) => read(file, "text");

/** A workbook or a zip of submissions comes back as CSV. */
export const readClassList = (/** @type {File} */ file) => read(file, "class_list");

/** One that nothing held could be collected while its chooser is open. */
const input = h("input", { type: "file" });

/** @param {(file: File) => unknown} use */
export function chooseFile(use) {
  // Otherwise the same file, chosen again, would be no change.
  input.value = "";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
