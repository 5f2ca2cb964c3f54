// `cargo xtask bench [native|inside|observer|wasm|worlds|page|stalls|ticks]…`: prints each figure beside its target, as Markdown.

import { cpus } from "node:os";
import { inside, native, observer } from "./native.js";
import { page } from "./page.js";
import { stalls } from "./stalls.js";
import { ticks } from "./ticks.js";
import { wasm } from "./wasm.js";
import { worlds } from "./worlds.js";

const GROUPS = { native, inside, observer, wasm, worlds, page, stalls, ticks };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = chosen.find((name) => !(name in GROUPS));
if (unknown)
  throw new Error(`There is no benchmark "${unknown}". There are: ${Object.keys(GROUPS).join(", ")}.`);

console.log(
  `${cpus().length} cores of ${cpus()[0].model}\n\n| what | measured | target | holds |\n|---|---|---|---|`,
);
for (const name of chosen) {
  for await (const { what, value, unit, most, least, detail } of GROUPS[name]()) {
    const show = (number) =>
      `${Number(number.toPrecision(3)).toLocaleString("en")}${unit === "×" ? "" : " "}${unit}`;
    const target = most ? `at most ${show(most)}` : least ? `at least ${show(least)}` : "";
    const holds = target && (value <= most || value >= least ? "yes" : "**no**");
    console.log(`| ${what} | ${show(value)}${detail ? ` (${detail})` : ""} | ${target} | ${holds} |`);
  }
}
