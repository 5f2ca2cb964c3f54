// What a clerk does: the work on files and whole classes, which may take seconds.

import { expose, proxy } from "comlink";
import init, { __wbg_reset_state, check_size, class_list, text } from "../generated/files.js";
import { League, Marks } from "../generated/wasm.js";

export const services = {
  /**
   * @param {ArrayBuffer} module The readers' wasm.
   * @param {"text" | "class_list"} reader
   * @param {File} file
   */
  async read(module, reader, file) {
    await init({ module_or_path: module });
    check_size(reader === "class_list", file.size);
    try {
      return { text, class_list }[reader](new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      __wbg_reset_state();
      throw new Error("It is damaged.");
    }
  },
  marks: (/** @type {ConstructorParameters<typeof Marks>} */ ...terms) => proxy(new Marks(...terms)),
  league: (/** @type {ConstructorParameters<typeof League>} */ ...terms) => proxy(new League(...terms)),
};

/** Offers them in this thread, and returns the port at which to ask. */
export function serve() {
  const { port1, port2 } = new MessageChannel();
  expose(services, port1);
  return port2;
}
