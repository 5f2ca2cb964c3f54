// Chooses files and reads them as text. The module that does the reading is started on first use.

import { CONSTANTS } from "../core/constants.js";
import { h } from "../core/dom.js";
import { inflate, lateScript } from "../core/engine.js";
import init, { __wbg_reset_state, class_list, text } from "../generated/files.js";

/** @type {Promise<unknown> | undefined} */
let started;

/**
 * @param {File} file
 * @param {(bytes: Uint8Array) => string} decode
 */
async function read(file, decode) {
  const most = CONSTANTS.most_file_bytes;
  if (file.size > most) throw new Error(`It is over the limit of ${most / 2 ** 20} MB.`);
  started ??= lateScript("files").then(async (script) => init({ module_or_path: await inflate(script) }));
  await started;
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decode(bytes);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    __wbg_reset_state();
    throw new Error("It is damaged.");
  }
}

export const readText = (/** @type {File} */ file) => read(file, text);

/** A workbook or a zip of submissions comes back as CSV. */
export const readClassList = (/** @type {File} */ file) => read(file, class_list);

/** @param {(file: File) => unknown} use */
export function chooseFile(use) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && use(input.files[0]));
  input.click();
}
