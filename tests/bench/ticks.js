// The slowest ticks that the limits allow, as the page runs them. A tick is never split, so each is a stall.

import { buildSync } from "esbuild";
import { pack } from "../support/programs.js";
import { listOf } from "./inputs.js";
import { inChromium, sideBySide } from "./measure.js";

const plan = (drives) => pack(`((SDC life (drives ${drives})))`);
const drive = (tests, target) => `((d (trigger (${tests})) ${target}))`;
const FORAGERS = "#agents=10000";
const DOT = "species dots:\n    start 50000\n    action a_walk: forward(1)\n";
const ROUNDS = (count) => `for i in range(${count}):\n        n = n * 0.5 + i`;
const field = (index) =>
  `field f${index}:\n    cells 300\n    start random(0, 1)\n    diffuse 0.5\n    next f${index} * 0.9 if chance(0.5) else 1\n`;

/** Half groom until they are sated, and then look for partners among the other half, who have walked away. */
const TWO_CAMPS =
  drive("(s_tick 1 ==) (s_chance 0.5 <)", "a_remember_away") +
  drive("(s_remembers_away) (s_has_food 0)", "a_pick_food") +
  drive("(s_remembers_away)", "a_move_to_food") +
  drive("(s_wants_to_groom) (s_is_near_groom_target)", "a_groom_with_target") +
  "((d a_pick_groom_target))";
const tests = (count) =>
  drive(`${listOf(count, (n) => `(s_food_level ${-n} >)`).join("")} (s_groom_distance 0 <)`, "a_eat");
/** As many as 10,000 creatures can take with no fault. */
const MOST_STEPS = pack(`var n = 0\neach tick:\n    ${ROUNDS(355)}\n`);

/** Each is a link, and how many ticks to watch. */
const WORST = {
  "10,000 foragers, asking for `s_groom_distance`": [
    `${FORAGERS}&plan=${plan(`${drive("(s_groom_distance 0 <)", "a_eat")} ((d a_explore))`)}`,
    30,
  ],
  "10,000 foragers, searching far for partners": [`${FORAGERS}&latch=10&plan=${plan(TWO_CAMPS)}`, 100],
  "50 million tests of plans": [`${FORAGERS}&plan=${plan(tests(4900))}`, 3],
  "32 million steps of behaviours": [
    `${FORAGERS}&behaviours=${pack(`var n = 0\neach tick:\n    ${ROUNDS(1000)}\n`)}`,
    3,
  ],
  "Those four together, within the limit that they share": [
    `${FORAGERS}&latch=10&plan=${plan(tests(1780) + TWO_CAMPS)}&behaviours=${MOST_STEPS}`,
    100,
  ],
  "48,000 in the colony, at the crowding limit": [
    "#world=colony&ants=24000&spiders=24000&sight=15&reach=0",
    5,
  ],
  "40 million steps of a world's text": [
    `#rules=${pack(`var n = 0\neach tick:\n    ${ROUNDS(4_000_000)}\n`)}`,
    3,
  ],
  "50,000 who count their neighbours": [
    `#rules=${pack(`${DOT}    var n = 0\n    each tick: n = count(dots within 12)\n`)}`,
    3,
  ],
  "A world that bears and kills all that it can": [
    `#rules=${pack("species dots:\n    start 1\neach tick:\n    for i in range(3000):\n        spawn dots\n        kill one_of(dots)\n")}&behaviours=${pack("var n = sum(i for i in range(10000))")}`,
    3,
  ],
  "A world, its plans and its behaviours, each at its limit": [
    `#rules=${pack(`species dots:\n    start 10000\n    var n = 0\n    sense s_n = n\n    each tick:\n        for i in range(400):\n            n = n * 0.5 + i\n`)}` +
      `&plan=${plan(drive(listOf(1990, (n) => `(s_tick ${-n} >)`).join(""), "a_do_nothing"))}` +
      `&behaviours=${MOST_STEPS}`,
    3,
  ],
  "Eight fields of 300 × 300": [`#rules=${pack(listOf(8, field).join(""))}`, 3],
};

export async function* ticks() {
  const contents = 'export { initSync, Session } from "./web/generated/wasm.js";';
  const options = { stdin: { contents, resolveDir: "." }, bundle: true, globalName: "bench", write: false };
  const page = await inChromium(buildSync({ ...options, logLevel: "error" }).outputFiles[0].text);
  const slowest = ([link, ticks]) => {
    const session = new window.bench.Session(link, []);
    const faults = [...session.faults(), ...session.view().broken];
    if (faults.length > 0) throw new Error(faults.join(" "));
    const times = Array.from({ length: ticks }, () => {
      const start = performance.now();
      session.advance(1, 0);
      return performance.now() - start;
    });
    if (session.status().tick < ticks) throw new Error(JSON.stringify(session.advance(1, 0)));
    session.free();
    return Math.max(...times);
  };
  for (const [what, run] of Object.entries(WORST)) {
    const [value] = await sideBySide([() => page.evaluate(slowest, run)], 3);
    yield { what: `Slowest tick: ${what}`, value, unit: "ms", most: 200 };
  }
  await page.context().browser().close();
}
