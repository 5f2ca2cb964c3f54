// Puts the lab's colours into CSS, so that plan, world and plots share them.

import { palette } from "../generated/wasm.js";
import { h, styled } from "./dom.js";

const dark = matchMedia("screen and (prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const theme = {
  isDark: false,
  tones: /** @type {Record<string, string>} */ ({}),
  ground: "",
  card: "",
};

/** @param {() => void} onChange */
export function followTheme(onChange) {
  const apply = (/** @type {boolean} */ isDark) => {
    const root = document.documentElement;
    root.classList.toggle("on-paper", isDark !== dark.matches);
    const [ground, card] = ["--ground", "--card"].map((name) =>
      getComputedStyle(root).getPropertyValue(name),
    );
    // Set after the reading, which would otherwise restyle the whole page for them.
    const tones = Object.fromEntries(palette(isDark).map(({ tone, css }) => [tone, css]));
    styled(root, tones);
    Object.assign(theme, { isDark, tones, ground, card });
  };
  const follow = (/** @type {Event} */ { type }) => {
    // Canvases are printed as they were last drawn.
    apply(dark.matches && type !== "beforeprint");
    onChange();
  };
  apply(dark.matches);
  dark.addEventListener("change", follow);
  for (const type of ["beforeprint", "afterprint"]) addEventListener(type, follow);
}

/**
 * @param {string} tone
 * @param {number} [opacity]
 */
export const swatch = (tone, opacity = 1) =>
  styled(h("span", { class: "swatch" }), { tone: `var(--${tone})`, opacity });
