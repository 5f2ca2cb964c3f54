// An element's share of the ticks, as the gutter and the tree show it.

import { h, styled } from "../core/dom.js";

/** @typedef {(import("../generated/wasm.js").Usage | undefined)[]} Sides One, or A's and then B's. */

/**
 * A figure over a bar for each side. The ticks in which its action failed are the bar's red end.
 * @param {Sides} sides
 * @param {string} tone
 */
export function shareViews(sides, tone) {
  return sides.map((usage, index) => {
    const [share, failed] = [usage?.fired.value ?? 0, usage?.failed ?? 0];
    const fails = failed > share / 2;
    const kinds = ["share", usage?.is_starved && "starved", fails && "failing"];
    const title =
      usage &&
      `${sideName(sides, index)}${usage.fired.text} of the ticks${usage.failure ? `. It ${usage.failure}` : ""}.`;
    const element = h(
      "span",
      { class: kinds.filter(Boolean).join(" "), title },
      fails && "✕",
      usage?.fired.text,
    );
    return styled(element, { tone: `var(--${tone})`, share, done: share - failed });
  });
}

/**
 * "fails on 40% of its ticks: it is not at its food", for each side on which it does.
 * @param {Sides} sides
 */
export function failures(sides) {
  return sides
    .flatMap((usage, index) => (usage?.failure ? sideName(sides, index) + usage.failure : []))
    .join("; ");
}

/**
 * Changes only when what is shown does.
 * @param {Sides} sides
 */
export const sharesKey = (sides) =>
  sides.map((usage) => `${usage?.fired.text} ${usage?.failure} ${usage?.is_starved}`).join();

const sideName = (/** @type {Sides} */ sides, /** @type {number} */ index) =>
  sides.length > 1 ? `${"AB"[index]}: ` : "";
