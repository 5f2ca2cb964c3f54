// The longest that the page stops answering, for actions at ten times their usual size.

import { readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { Lab } from "../support/lab.js";
import { LAUNCH, PAGE, pack } from "../support/programs.js";
import { arenaClass, DEFAULT_PLAN, essayClass, listOf, longPlan, planClass } from "./inputs.js";
import { sideBySide } from "./measure.js";

/** The browser reports no task that is shorter. */
const SHORTEST_MS = 50;

const click = (lab, id) => lab.page.locator(`#${id}`).click();
const until = (lab, id, text) => lab.page.locator(`#${id}`, { hasText: text }).waitFor();

/** Runs a class list for long enough to show some results. */
const classOf = (tab, id, lesson, list) => ({
  async before(lab) {
    await lab.press("Lessons");
    await lab.tab(tab);
    await lab.page.locator(`#${id}-lesson`).selectOption(lesson);
  },
  async act(lab) {
    const [chooser] = await Promise.all([
      lab.page.waitForEvent("filechooser"),
      click(lab, `${id}-list-file`),
    ]);
    const file = join(tmpdir(), "animat-class.csv");
    writeFileSync(file, list());
    await chooser.setFiles(file);
    await lab.page.waitForFunction((id) => document.getElementById(`${id}-list`).value, id);
    await click(lab, `start-${id}`);
    await until(lab, `${id}-progress`, / of .* (trials|matches)/);
    await lab.page.waitForTimeout(5000);
    if (await lab.page.locator(`#cancel-${id}`).isVisible()) await click(lab, `cancel-${id}`);
  },
});

async function sweep(lab, values, trials) {
  await lab.press("Experiments");
  await lab.page.locator("#sweep-values-1").fill(values);
  await lab.page.locator("#trials").fill(trials);
  await click(lab, "start-experiment");
  await until(lab, "experiment-progress", "Done.");
}

/** Each has had forty versions. */
async function storeDrafts(lab) {
  const draft = (index) => {
    const edits = listOf(40, (at) => [at, 0, 0, `; ${index} ${at}\n`, index]);
    const plan = { versions: [[-1, 0, 0, DEFAULT_PLAN.slice(600), index], ...edits], at: 40 };
    return JSON.stringify({
      v: 2,
      saved: index,
      link: `#v=1&world=foraging&seed=${index}&end`,
      texts: { plan },
    });
  };
  await lab.page.evaluate(
    (drafts) => {
      for (const [index, draft] of drafts.entries()) localStorage.setItem(`animat-lab:draft:${index}`, draft);
    },
    listOf(1500, draft),
  );
}

const LONG_PLAN = `#plan=${pack(longPlan(1500))}&at=0`;
const DEFAULT_LESSON = readFileSync("library/lessons/dithering.md", "utf8");

const ACTIONS = {
  "Marking 2,000 plans": classOf("Mark a class", "marking", "spare-time", () => planClass(2000)),
  "Marking 200 essays": classOf("Mark a class", "marking", "tune-the-latch", () => essayClass(200)),
  "A league of 300": classOf("Run a tournament", "league", "arena-league", () => arenaClass(300)),
  "A sweep of 1,000 conditions": {
    link: "#ticks=100&at=0",
    act: (lab) => sweep(lab, "1..1000 step 1", "20"),
  },
  "A sweep of 100,000 trials, and its CSV": {
    link: "#ticks=100&at=0",
    async act(lab) {
      await sweep(lab, "10..100 step 10", "10000");
      await Promise.all([lab.page.waitForEvent("download"), click(lab, "trials-csv")]);
    },
  },
  "A trace of a million rows": {
    link: "#agents=200&at=0",
    async act(lab) {
      for (const id of ["save", "save-data", "data-trace"]) await click(lab, id);
      await lab.page.locator("#data-every").fill("1");
      await Promise.all([lab.page.waitForEvent("download"), click(lab, "data-download")]);
    },
  },
  "Opening a plan of 1,500 lines": {
    async act(lab) {
      await lab.page.goto(PAGE + LONG_PLAN);
      await lab.page.waitForFunction(() => document.getElementById("text").value.includes("c-249"));
    },
  },
  "Its Tree, and a run beside it": {
    link: LONG_PLAN,
    async act(lab) {
      await click(lab, "plain-english");
      await click(lab, "run");
    },
  },
  "Its Format and Undo": {
    link: LONG_PLAN,
    async act(lab) {
      for (const id of ["format", "undo"]) await click(lab, id);
    },
  },
  "Open, a lesson and a wiped plan, with 1,500 drafts": {
    before: storeDrafts,
    async act(lab) {
      await click(lab, "open");
      await lab.page.locator("#drafts li").first().waitFor();
      await lab.page.keyboard.press("Escape");
      await lab.page.locator("#text").fill(`; mine\n${DEFAULT_PLAN}`);
      await lab.page.locator("#text").fill("x");
      await click(lab, "first-lesson");
    },
  },
  "Typing in a lesson of 400 lines": {
    async before(lab) {
      await lab.press("Lessons");
      await lab.tab("Write a lesson");
      await lab.page
        .locator("#author-text")
        .fill(DEFAULT_LESSON + DEFAULT_LESSON.split("+++").at(-1).repeat(12));
    },
    act: (lab) => lab.page.keyboard.type("More words.", { delay: 50 }),
  },
  "The gallery and Help": {
    async act(lab) {
      await click(lab, "preset");
      await lab.page.waitForTimeout(2000);
      await lab.page.keyboard.press("Escape");
      await click(lab, "help");
    },
  },
  "A quick stroke of a brush": {
    link: "#world=trails&at=0",
    async act(lab) {
      await lab.page.locator("#brushes button").first().click();
      const [from, to] = [await lab.pixel([20, 20]), await lab.pixel([580, 580])];
      await lab.page.mouse.move(...from);
      await lab.page.mouse.down();
      await lab.page.mouse.move(...to);
      await lab.page.mouse.up();
    },
  },
  "The swarm flat out, and a jump back": {
    link: "#world=colony-swarm&at=0",
    async act(lab) {
      await lab.page.locator("#speed").fill("8");
      await click(lab, "run");
      await lab.page.waitForTimeout(3000);
      await lab.page.locator("#timeline").fill("300");
    },
  },
};

async function longestTask(browser, { link = "#at=0", before, act }) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 660 } });
  page.setDefaultTimeout(120_000);
  const lab = await new Lab(page).open(link);
  await before?.(lab);
  await page.waitForTimeout(1000);
  await page.evaluate(() => {
    window.tasks = [];
    new PerformanceObserver((list) =>
      window.tasks.push(...list.getEntries().map((it) => it.duration)),
    ).observe({
      type: "longtask",
    });
  });
  await act(lab);
  await page.waitForTimeout(1500);
  const tasks = await page.evaluate(() => window.tasks);
  await page.close();
  return Math.max(SHORTEST_MS, ...tasks);
}

export async function* stalls() {
  const browser = await chromium.launch(LAUNCH);
  for (const [what, action] of Object.entries(ACTIONS)) {
    const [value] = await sideBySide([() => longestTask(browser, action)], 2);
    yield {
      what: `Longest task: ${what}`,
      value,
      unit: "ms",
      most: 100,
      detail: value === SHORTEST_MS && "or less",
    };
  }
  await browser.close();
}
