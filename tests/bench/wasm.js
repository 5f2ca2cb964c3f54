// The page's wasm module in Chromium, against the native binary and against AgentScript.

import { buildSync } from "esbuild";
import { animat } from "../support/programs.js";
import { inChromium, jobTime, nativeCost, ratio, sideBySide, WORKLOADS } from "./measure.js";

const PEER_SEEDS = 12;
const PEER_TICKS = 5000;
const OUTCOMES = {
  ants: "ants",
  spiders: "spiders",
  antMatePriority: "ant_mate_priority",
  spiderDestroyPriority: "spider_destroy_priority",
};

const contents = `
  export { initSync, run_job } from "./web/generated/wasm.js";
  export { runColony } from "./tests/bench/agentscript-colony.js";`;

export async function* wasm() {
  const options = {
    stdin: { contents, resolveDir: "." },
    bundle: true,
    globalName: "bench",
    write: false,
    logLevel: "error",
  };
  const page = await inChromium(buildSync(options).outputFiles[0].text);

  const wasmCost = ({ link, trials }) => {
    const units =
      JSON.parse(animat("run", link, `--trials=${trials}`, "--format=json")).metrics.creature_ticks ?? 1;
    return async () => (await jobTime(page, link, trials)) / trials / units;
  };
  for (const work of WORKLOADS) {
    yield ratio(
      `Chromium, ${work.name}, against native`,
      await sideBySide([wasmCost(work), () => nativeCost(work)]),
      { most: 1.7 },
    );
  }

  const runs = [];
  const peerCost = async () => {
    const run = await page.evaluate(
      async ([seed, ticks]) => {
        const start = performance.now();
        return {
          ...(await window.bench.runColony(seed, ticks)),
          seconds: (performance.now() - start) / 1000,
        };
      },
      [runs.length + 1, PEER_TICKS],
    );
    runs.push(run);
    return run.seconds / run.creatureTicks;
  };
  const link = `#world=colony&ticks=${PEER_TICKS}`;
  yield ratio(
    "Chromium, the colony in AgentScript against ours",
    await sideBySide([peerCost, wasmCost({ link, trials: 2 })], PEER_SEEDS),
    { least: 20 },
  );
  yield agreement(runs, link);
  await page.context().browser().close();
}

/** The largest gap between the peer's mean outcomes and ours, in standard errors. */
function agreement(runs, link) {
  const [ours] = JSON.parse(animat("sweep", link, "--vary=g=0.02", "--trials=100", "--format=json"));
  const gaps = Object.entries(OUTCOMES).map(([theirs, key]) => {
    const mean = runs.reduce((sum, run) => sum + run[theirs], 0) / runs.length;
    return (
      Math.abs(mean - ours[`${key}_mean`]) /
      (ours[`${key}_sd`] * Math.sqrt(1 / runs.length + 1 / ours.trials))
    );
  });
  return {
    what: "AgentScript's outcomes against ours, the largest gap",
    value: Math.max(...gaps),
    unit: "standard errors",
    most: 3,
  };
}
