// The page as it was delivered, from which "Save as page" makes its copies.

import { lateScript } from "../core/engine.js";

/** Taken as the script starts, before anything is drawn or typed. */
const delivered = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/**
 * A saved page carries the link that it opens on, and the base for links made from it.
 * @param {"link" | "base"} name
 * @param {ParentNode} [root]
 */
export function meta(name, root = document) {
  return /** @type {HTMLMetaElement} */ (root.querySelector(`meta[name="animat-${name}"]`));
}

/**
 * @param {string} link
 * @param {string} base
 */
export async function pageCopy(link, base) {
  for (const id of /** @type {const} */ (["files", "manual"])) {
    const script = (await lateScript(id)).cloneNode(true);
    delivered.querySelector(`#${id}`)?.remove();
    delivered.querySelector("body")?.append(script);
  }
  meta("link", delivered).content = link;
  meta("base", delivered).content = base;
  return `<!doctype html>\n${delivered.outerHTML}`;
}
