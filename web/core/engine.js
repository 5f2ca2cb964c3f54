// Starts the wasm module, which the page carries gzipped in a script element.

import init from "../generated/wasm.js";
import { byId } from "./dom.js";

/** Workers compile their own copy from these bytes. */
export let wasmBytes = new ArrayBuffer(0);

export async function startEngine() {
  wasmBytes = await inflate(byId("wasm"));
  await init({ module_or_path: wasmBytes });
}

/**
 * The chunks are gathered here because `Response.arrayBuffer` answers only after the page's first layout, and the
 * browser could be checking the engine meanwhile.
 * @param {HTMLElement} script
 */
export async function inflate(script) {
  const binary = atob(script.textContent ?? "");
  const gzipped = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) gzipped[index] = binary.charCodeAt(index);
  // A gzip file ends with the length of what it holds.
  const bytes = new Uint8Array(new DataView(gzipped.buffer).getUint32(gzipped.length - 4, true));
  let length = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    bytes.set(chunk, length);
    length += chunk.length;
  };
  await new Response(gzipped).body
    ?.pipeThrough(new DecompressionStream("gzip"))
    .pipeTo(new WritableStream({ write }));
  return bytes.buffer;
}

/**
 * What start-up does not need comes last in the page, and may still be on its way.
 * @param {"files" | "manual"} id
 */
export async function lateScript(id) {
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  return byId(id);
}

/**
 * The sentence in an error that the lab raised about its input. A trap is no such thing, and is passed on.
 * @param {unknown} error
 */
export function complaint(error) {
  if (error instanceof Error && !(error instanceof WebAssembly.RuntimeError)) return error.message;
  throw error;
}
