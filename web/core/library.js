// The worlds that come with the product.

import { worlds } from "../generated/wasm.js";

/** @type {import("../generated/wasm.js").WorldInfo[] | undefined} */
let known;

/** They are checked when first asked for, which the first frame need not wait for. */
export function library() {
  known ??= worlds();
  return known;
}
