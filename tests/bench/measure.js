import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { ANIMAT, LAUNCH } from "../support/programs.js";

/** Runs a program, and returns its output with the processor and clock time that it took, in seconds. */
export function timed(command, input) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${command.join(" ")}: ${stderr}`);
  const [clock, user, system] = stderr.trim().split("\n").at(-1).replaceAll(",", ".").split(" ").map(Number);
  return { stdout, clock, cpu: user + system };
}

/** Takes turns between the measures, so that all meet the same noise, and keeps each one's least. */
export async function sideBySide(measures, rounds = 5) {
  const least = measures.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) least[index] = Math.min(least[index], await measure());
  }
  return least;
}

/** `baseline` holds the arguments of tests/baseline/colony.rs for the same work. */
export const WORKLOADS = [
  { name: "a foraging trial", link: "#world=foraging", trials: 600 },
  { name: "a creature-tick of `colony`", link: "#world=colony", trials: 4, baseline: "learning 4 20000" },
  {
    name: "a creature-tick of `colony-swarm`",
    link: "#world=colony-swarm&ticks=1000",
    trials: 1,
    baseline: "learning 1 1000 ants=8000 spiders=8000 sight=10.7 reach=1.2 speed=0.2",
  },
];

/** Processor time for one trial or, in the colony, one creature-tick. */
export function nativeCost({ link, trials }, binary = ANIMAT) {
  const { stdout, cpu } = timed([binary, "run", link, `--trials=${trials}`, "--threads=1", "--format=json"]);
  return cpu / trials / (JSON.parse(stdout).metrics.creature_ticks ?? 1);
}

/** A blank page with a script in it, which gives the wasm's `initSync` and `run_job` as those of `bench`. */
export async function inChromium(script) {
  const page = await (await chromium.launch(LAUNCH)).newPage();
  await page.addScriptTag({ content: script });
  await page.evaluate(
    (base64) =>
      void window.bench.initSync({ module: Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)) }),
    readFileSync("web/generated/wasm_bg.wasm", "base64"),
  );
  return page;
}

/** The seconds that some trials take in such a page. */
export function jobTime(page, link, trials) {
  const run = (job) => {
    const start = performance.now();
    window.bench.run_job(job);
    return (performance.now() - start) / 1000;
  };
  return page.evaluate(run, { link, first_seed: 1, trials, metrics: [], probes: [], watches: [] });
}

export const duration = (seconds) =>
  seconds < 1e-5
    ? `${(seconds * 1e9).toFixed(0)} ns`
    : seconds < 1
      ? `${(seconds * 1e3).toPrecision(3)} ms`
      : `${seconds.toPrecision(3)} s`;

export const ratio = (what, [ours, theirs], target) => ({
  what,
  value: ours / theirs,
  unit: "×",
  detail: `${duration(ours)} to ${duration(theirs)}`,
  ...target,
});
