// Puts the lab's colours into CSS, so that plan, world and plots share them.

import { palette } from "../generated/wasm.js";
import { h, styled } from "./dom.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const theme = { isDark: false, tones: /** @type {string[]} */ ([]), ground: "", ink: "" };

/** @param {() => void} onChange */
export function followTheme(onChange) {
  const apply = () => {
    const colours = palette(dark.matches);
    const root = styled(
      document.documentElement,
      Object.fromEntries(colours.map(({ tone, css }) => [tone, css])),
    );
    const [ground, ink] = ["--ground", "--ink"].map((name) => getComputedStyle(root).getPropertyValue(name));
    Object.assign(theme, { isDark: dark.matches, tones: colours.map(({ css }) => css), ground, ink });
  };
  apply();
  dark.addEventListener("change", () => {
    apply();
    onChange();
  });
}

/**
 * @param {string} tone
 * @param {number} [opacity]
 */
export const swatch = (tone, opacity = 1) =>
  styled(h("span", { class: "swatch" }), { tone: `var(--${tone})`, opacity });
