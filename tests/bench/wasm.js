// The page's wasm module in Chromium, against the native binary and against AgentScript.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { animat, LAUNCH } from "../support/programs.js";
import { nativeCost, ratio, sideBySide, WORKLOADS } from "./measure.js";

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
  const browser = await chromium.launch(LAUNCH);
  const page = await browser.newPage();
  const options = {
    stdin: { contents, resolveDir: "." },
    bundle: true,
    globalName: "bench",
    write: false,
    logLevel: "error",
  };
  await page.addScriptTag({ content: buildSync(options).outputFiles[0].text });
  await page.evaluate(
    (base64) =>
      void window.bench.initSync({ module: Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)) }),
    readFileSync("web/generated/wasm_bg.wasm", "base64"),
  );

  const wasmCost = ({ link, trials }) => {
    const units =
      JSON.parse(animat("run", link, `--trials=${trials}`, "--format=json")).metrics.creature_ticks ?? 1;
    const job = { link, first_seed: 1, trials, probes: [], watches: [] };
    const run = (job) => {
      const start = performance.now();
      window.bench.run_job(job);
      return (performance.now() - start) / 1000;
    };
    return async () => (await page.evaluate(run, job)) / trials / units;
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
  await browser.close();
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
