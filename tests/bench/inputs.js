// Large inputs, as a course might make them.

import { readFileSync } from "node:fs";
import { linkWithPlan, pack } from "../support/programs.js";
import { seeded } from "../support/random.js";

export const DEFAULT_PLAN = readFileSync("crates/sim/src/foraging/plan.lap", "utf8");
export const listOf = (count, item) => Array.from({ length: count }, (_, index) => item(index));

/** A drive and a competence for every six lines. */
export function longPlan(lines) {
  const count = Math.floor(lines / 6);
  const drive = (n) => `      ((drive-${n} (trigger ((s_food_level ${n + 1} <))) c-${n}))\n`;
  const competence = (n) =>
    `  (C c-${n}\n    (elements\n      ((choose (trigger ((s_has_food 0))) a_pick_food))\n      ((bite (trigger ((s_is_near_food_target))) a_eat))\n      ((walk a_move_to_food))))\n`;
  return `(\n  (SDC life\n    (drives\n${listOf(count, drive).join("")}      ((rest a_explore))))\n${listOf(count, competence).join("")})\n`;
}

/** Each student has a plan of their own. */
export function planClass(size) {
  const plan = (index) => DEFAULT_PLAN.replace("((s_wants_to_groom))", `((s_groom_level ${index / 10} <))`);
  return listOf(size, (index) => `S${index},#v=1&world=foraging&plan=${pack(plan(index))}&end`).join("\n");
}

/** Each link lies in 50 kB of prose. */
export function essayClass(size) {
  const prose =
    "<p>The latch holds a drive until it is sated, and so the foragers don&#39;t dither. </p>".repeat(280);
  const row = (index) =>
    `S${index},"${prose} https://example.edu/lab.html#v=1&amp;world=foraging&amp;latch=${index}&amp;end ${prose}"`;
  return `Name,Online text\n${listOf(size, row).join("\n")}`;
}

/** Plans that differ in their thresholds. */
export function arenaClass(size) {
  const random = seeded(1);
  const drive = (name, sense, low, high, test) =>
    `((${name} (trigger ((s_${sense} ${Math.round(low + (high - low) * random())} ${test}))) a_${name}))`;
  const plan = () => `((SDC life (drives ${drive("flee", "hawk_distance", 10, 50, "<")}
    ${drive("breed", "energy", 45, 90, ">")} ${drive("rob", "rival_distance", 4, 40, "<")}
    ${drive("forage", "berry_distance", 40, 100, "<")} ((wander a_wander)))))`;
  return listOf(size, (index) => `S${index},${linkWithPlan(plan(), "arena")}`).join("\n");
}
