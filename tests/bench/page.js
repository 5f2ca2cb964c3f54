// The page as a user meets it: starting, drawing, typing, resting and sweeping.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { LAUNCH, linkWithPlan, PAGE, PAGE_FILE } from "../support/programs.js";
import { longPlan } from "./inputs.js";
import { ratio, sideBySide } from "./measure.js";

/** Counts frames, notes the first, and keeps hold of the wasm memory. */
function instrument(cores) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  const [requestFrame, instantiate] = [requestAnimationFrame, WebAssembly.instantiate];
  window.frames_ = 0;
  let lastTime;
  window.requestAnimationFrame = (callback) =>
    requestFrame((time) => {
      callback(time);
      // One frame may have several callbacks.
      if (time === lastTime) return;
      lastTime = time;
      window.frames_++;
      if (window.frames_ > 1) return;
      // A message that is sent in a frame's callback arrives once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => Object.assign(window, { firstFrame: performance.now() });
      port2.postMessage(null);
    });
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    window.memory = result.instance.exports.memory;
    return result;
  };
}

async function withPage(browser, link, use, cores) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 660 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(instrument, cores);
  await page.goto(link.startsWith("file:") ? link : PAGE + link);
  await page.locator(link.includes("at=") ? "main[data-digest]" : "main[data-tick]").waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const counters = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return {
      ...Object.fromEntries(metrics.map(({ name, value }) => [name, value])),
      frames: await page.evaluate(() => window.frames_),
    };
  };
  /** How much each counter grows in a few seconds, once the page has settled. */
  const watch = async () => {
    await page.waitForTimeout(1500);
    const before = await counters();
    await page.waitForTimeout(4000);
    return Object.fromEntries(
      Object.entries(await counters()).map(([name, value]) => [name, value - before[name]]),
    );
  };
  const megabytes = async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    return (
      ((await counters()).JSHeapUsedSize + (await page.evaluate(() => window.memory.buffer.byteLength))) / 1e6
    );
  };
  const result = await use(page, { watch, megabytes });
  await page.close();
  return result;
}

async function frameCost(page, { watch }) {
  await page.locator("#run").click();
  const { ScriptDuration, frames } = await watch();
  return ScriptDuration / frames;
}

/** From a key going down until the frame that shows it has been drawn: the median for the slowest of a few keys. */
async function keystrokeCost(page) {
  await page.locator("#text").focus();
  await page.evaluate(() => {
    const area = document.getElementById("text");
    const middle = area.value.indexOf("(C c-80") + 2;
    area.setSelectionRange(middle, middle);
    document.querySelector("#lines > :nth-child(571)").scrollIntoView({ block: "center" });
    window.costs = [];
    addEventListener("keydown", ({ timeStamp }) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => window.costs.push(performance.now() - timeStamp);
      addEventListener("input", () => requestAnimationFrame(() => port2.postMessage(null)), { once: true });
    });
  });
  for (let round = 0; round < 10; round++) {
    for (const key of [" ", "Backspace", ")", "Backspace", "x", "Backspace"])
      await page.keyboard.press(key, { delay: 100 });
  }
  const costs = await page.evaluate(() => window.costs);
  const medians = [0, 1, 2, 3, 4, 5].map(
    (key) => costs.filter((_, index) => index % 6 === key).sort((a, b) => a - b)[5],
  );
  return Math.max(...medians);
}

async function sweepTime(page) {
  await page.getByRole("button", { name: "Experiments" }).click();
  await page.locator("#sweep-values-1").fill("50, 100");
  await page.locator("#trials").fill("2500");
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const [start, progress] = [performance.now(), document.getElementById("experiment-progress")];
        const check = () =>
          progress.textContent.includes("Done.") && resolve((performance.now() - start) / 1000);
        new MutationObserver(check).observe(progress, { childList: true, subtree: true });
        document.getElementById("start-experiment").click();
      }),
  );
}

export async function* page() {
  const browser = await chromium.launch(LAUNCH);
  const visit = (link, use, cores) => () => withPage(browser, link, use, cores);

  const sweeps = await sideBySide(
    [1, 2].map((cores) => visit("#at=0", sweepTime, cores)),
    3,
  );
  yield ratio("Page, a sweep on one core against two", sweeps, { least: 1.7 });

  const ages = ["#at=1000000", "#at=10000"];
  yield ratio(
    "A frame after a million ticks, against ten thousand",
    await sideBySide(
      ages.map((link) => visit(link, frameCost)),
      3,
    ),
    { most: 1.2 },
  );
  const [late, early] = await sideBySide(
    ages.map((link) => visit(link, (_, { megabytes }) => megabytes())),
    1,
  );
  const detail = `${late.toFixed(1)} MB to ${early.toFixed(1)} MB`;
  yield { what: "Memory, the same, history included", value: late / early, unit: "×", most: 1.2, detail };

  yield {
    what: "A swarm frame's script time",
    value: 1000 * (await visit("#world=colony-swarm&at=0", frameCost)()),
    unit: "ms",
    most: 16,
  };
  const frameRate = async (page, { watch }) => {
    await page.locator("#run").click();
    const { frames, Timestamp } = await watch();
    return frames / Timestamp;
  };
  const rate = await visit("#world=colony-swarm&at=0", frameRate)();
  yield { what: "The swarm's frames a second", value: rate, unit: "fps", least: 55 };
  const keystroke = await visit(`${linkWithPlan(longPlan(1000), "foraging")}&at=0`, keystrokeCost)();
  yield { what: "A key in 1,000 lines, until it is painted", value: keystroke, unit: "ms", most: 33 };
  const firstFrame = async (page) => {
    await page.waitForTimeout(500);
    return page.evaluate(() => window.firstFrame / 1000);
  };
  const release = pathToFileURL(`${process.env.BASELINES}/release/dist/index.html`).href;
  const starts = await sideBySide([visit("", firstFrame), visit(release, firstFrame)], 15);
  yield ratio("The world's first frame, against the last release's", starts, { most: 1 });
  const { ScriptDuration } = await visit("#at=100", (_, { watch }) => watch())();
  yield { what: "Script time of a paused page, over 4 s", value: 1000 * ScriptDuration, unit: "ms", most: 1 };
  yield {
    what: "The page, gzipped",
    value: gzipSync(readFileSync(PAGE_FILE)).length / 1000,
    unit: "kB",
    most: 1250,
  };
  await browser.close();
}
