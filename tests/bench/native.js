// The command line against the hard-coded baselines, and against itself.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ANIMAT, linkWithPlan } from "../support/programs.js";
import { arenaClass } from "./inputs.js";
import { nativeCost, ratio, sideBySide, timed, WORKLOADS } from "./measure.js";

const { BASELINES } = process.env;

function baselineCost({ trials, baseline }) {
  if (!baseline)
    return timed([join(BASELINES, "foraging"), trials], "header\n1,controlled,100,1,0\n").cpu / trials;
  const { stdout, cpu } = timed([join(BASELINES, "colony"), ...baseline.split(" ")]);
  const rows = stdout.trim().split("\n").slice(1);
  return cpu / rows.reduce((sum, row) => sum + Number(row.split(",")[2]), 0);
}

/** The default plan, reaching the world only through behaviours. */
function wrappedLink() {
  const names = new Set(readFileSync("crates/sim/src/foraging/plan.lap", "utf8").match(/\b[sa]_\w+/g));
  const wrap = (name) => (name[0] === "s" ? `sense ${name} = ${name}` : `action ${name}: do ${name}`);
  const input = Array.from(names, wrap).join("\n");
  return execFileSync(ANIMAT, ["link", "foraging", "--behaviours", "-"], { encoding: "utf8", input }).trim();
}

export async function* native() {
  for (const work of WORKLOADS) {
    const costs = await sideBySide([() => nativeCost(work), () => baselineCost(work)]);
    yield ratio(`Native, ${work.name}, against the baseline`, costs, { most: work.baseline ? 1.5 : 1.3 });
  }
  const wrapped = { ...WORKLOADS[0], link: wrappedLink() };
  yield ratio(
    "Native, a foraging trial with every sense and action wrapped in behaviours, against plain",
    await sideBySide([wrapped, WORKLOADS[0]].map((work) => () => nativeCost(work))),
    { most: 2 },
  );
  const crowd = (preset, plan, settings, trials) => () => {
    const link = linkWithPlan(
      readFileSync(`tests/worlds/${plan}.lap`),
      `#world=${preset}&ticks=2000&${settings}`,
    );
    return nativeCost({ link, trials });
  };
  for (const [what, preset, plan, large, small] of [
    [
      "`s_groom_distance`, 3,000 foragers against 300",
      "foraging",
      "groom-distance",
      "agents=3000",
      "agents=300",
    ],
    [
      "nearest picks, 5,000 foragers against 500",
      "foraging-scattered",
      "nearest",
      "agents=5000&sources=500",
      "agents=500&sources=50",
    ],
  ]) {
    const costs = await sideBySide([crowd(preset, plan, large, 1), crowd(preset, plan, small, 10)]);
    yield ratio(`Native, ${what}`, costs, { most: 15 });
  }
  const sweep = (threads) => () =>
    timed([ANIMAT, "sweep", "foraging", "--vary=latch=50,100", "--trials=1000", `--threads=${threads}`])
      .clock;
  yield ratio("Command line, a sweep on one core against two", await sideBySide([sweep(1), sweep(2)], 3), {
    least: 1.7,
  });
  const { clock } = timed([ANIMAT, "tournament", "arena-league", "-", "--threads=2"], arenaClass(30));
  yield { what: "Command line, `arena-league` with 30 entries", value: clock, unit: "s", most: 120 };
}

export function* inside() {
  const command = ["bench", "--quiet", "--locked", "--package=lab-tests", "--bench=in_process"];
  const it = JSON.parse(
    execFileSync("cargo", command, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }),
  );
  yield { what: "Slowest jump in a 100,000-tick run", value: it.seekTicks, unit: "ticks' time", most: 2000 };
  yield { what: "Peak history, `foraging`, 100,000 ticks", value: it.foragingHistory, unit: "MB", most: 64 };
  yield { what: "Peak history, `colony`, 100,000 ticks", value: it.colonyHistory, unit: "MB", most: 64 };
  yield { what: "Peak history, `colony-swarm`, 5,000 ticks", value: it.swarmHistory, unit: "MB", most: 64 };
  yield { what: "A forager's tick, 1,000 against 100", value: it.foragingScaling, unit: "×", most: 1.5 };
  yield { what: "A creature's tick, 16,000 against 1,600", value: it.colonyScaling, unit: "×", most: 1.5 };
}

/** Builds a copy of the binary with the calls to the observer cut out of its source. */
export async function* observer() {
  const copy = join(BASELINES, "unobserved");
  for (const path of ["Cargo.toml", "Cargo.lock", "crates", "library", "tests/fuzz", "tests/lab"]) {
    cpSync(path, join(copy, path), { recursive: true, preserveTimestamps: true });
  }
  const planner = join(copy, "crates/sim/src/planner.rs");
  const source = readFileSync(planner, "utf8");
  const cut = source.replace(/.*observer\.(decided|failed).*\n/g, "");
  if (cut === source) throw new Error("The call to the observer has moved.");
  writeFileSync(planner, cut);
  execFileSync("cargo", ["build", "--release", "--bin=animat", "--target-dir=target"], {
    cwd: copy,
    stdio: "pipe",
  });
  const measures = [ANIMAT, join(copy, "target/release/animat")].map(
    (binary) => () => nativeCost(WORKLOADS[0], binary),
  );
  yield ratio("A headless trial, against a build with no tracing", await sideBySide(measures, 9), {
    most: 1.05,
  });
}
