// Worlds as text: against hard-coded Rust, against AgentScript's own models, and in a crowd.

import { join, resolve } from "node:path";
import { build } from "esbuild";
import { animat } from "../support/programs.js";
import { inChromium, jobTime, nativeCost, ratio, sideBySide, timed } from "./measure.js";

const linkOf = (name, ...flags) =>
  animat("link", `tests/worlds/${name}.world`, `--plan=tests/worlds/${name}.lap`, ...flags).trim();

/** The package's sources import by absolute URL, and one of them wants a map library. */
const agentscriptSources = {
  name: "agentscript",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\/src\// }, ({ path }) => ({ path: resolve(`node_modules/agentscript${path}`) }));
    onLoad({ filter: /GeoWorld\.js$/ }, () => ({ contents: "export default class {}" }));
  },
};

const contents = `
  export { initSync, run_job } from "./web/generated/wasm.js";
  export { default as Flock } from "./node_modules/agentscript/models/FlockModel.js";
  export { default as Ants } from "./node_modules/agentscript/models/AntsModel.js";`;

/** In seconds. With a `radius`, the world has twice that many patches and one along a side. */
function runPeer([name, population, ticks, radius]) {
  const size = radius && { minX: -radius, maxX: radius, minY: -radius, maxY: radius };
  const model = Object.assign(new window.bench[name](size), { population, report() {} });
  model.setup();
  const start = performance.now();
  for (let tick = 0; tick < ticks; tick++) model.step();
  return (performance.now() - start) / 1000;
}

export async function* worlds() {
  const [moths, trials] = [linkOf("moths", "--behaviours=tests/worlds/moths.behaviours"), 60];
  const twin = () => timed([join(process.env.BASELINES, "moths"), trials, 3000, 60, 0.002]).cpu / trials;
  const costs = await sideBySide([() => nativeCost({ link: moths, trials }), twin]);
  yield ratio("Native, a trial of the moths, against the baseline", costs, { most: 3 });

  const flock = (birds, trials) => () => {
    const link = linkOf(
      "peer-flock",
      `--set=birds=${birds}`,
      `--set=patch=${9.836 * Math.sqrt(1000 / birds)}`,
    );
    return nativeCost({ link, trials }) / birds / 300;
  };
  const crowds = await sideBySide([flock(10_000, 1), flock(1000, 10)], 3);
  yield ratio("Native, a bird's tick, 10,000 against 1,000", crowds, { most: 1.5 });

  const options = { stdin: { contents, resolveDir: "." }, bundle: true, globalName: "bench", write: false };
  const { outputFiles } = await build({ ...options, plugins: [agentscriptSources], logLevel: "error" });
  const page = await inChromium(outputFiles[0].text);
  for (const [what, peer, link, units, least] of [
    ["a bird's tick, AgentScript's flock", ["Flock", 1000, 300, 30], linkOf("peer-flock"), 300_000, 20],
    ["a tick of trails, AgentScript's ants", ["Ants", 150, 3000], "#world=trails", 3000, 10],
  ]) {
    const measures = [() => page.evaluate(runPeer, peer), () => jobTime(page, link, 1)];
    const times = (await sideBySide(measures, 3)).map((seconds) => seconds / units);
    yield ratio(`Chromium, ${what} against ours`, times, { least });
  }
  for (const name of ["meadow", "vehicles", "trails", "flock", "arena"]) {
    const link = `#world=${name}`;
    // About half a second's worth.
    const trials = Math.ceil(0.5 / nativeCost({ link, trials: 2 }));
    const measures = [
      async () => (await jobTime(page, link, trials)) / trials,
      () => nativeCost({ link, trials }),
    ];
    yield ratio(`Chromium, a trial of \`${name}\`, against native`, await sideBySide(measures), {
      most: 1.7,
    });
  }
  await page.context().browser().close();
}
