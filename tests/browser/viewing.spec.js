// Looking at a trial, a seed, a submission or a link never replaces the work.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "../support/lab.js";
import { animat, linkWithPlan, PAGE } from "../support/programs.js";

const IDLE = "((SDC l (drives ((d a_do_nothing)))))";

test("a sweep after Watch starts from the work, on its seeds", async ({ lab, page }) => {
  await lab.open();
  await lab.sweep();
  await page.locator("#watch-trial").fill("2");
  await lab.press("Watch");
  await expect(lab.field("Latch")).toHaveValue("0");
  await lab.press("Experiments");
  await lab.field("Vary").selectOption("gain");
  await lab.sweep("1, 2");
  const expected = animat("sweep", "foraging", "--vary=gain=1,2", "--trials=2", "--format=csv");
  expect(String(await lab.download("Download CSV"))).toBe(expected);
});

test("a viewing is named, edited apart, and left or kept", async ({ lab, page }) => {
  await lab.open("#at=300");
  const mine = await lab.comment("mine");
  await lab.sweep();
  await lab.press("Watch");
  await expect(page.getByRole("region", { name: "Viewing" })).toContainText("the trial of latch=0 on seed 1");
  const aside = await lab.comment("aside");
  await page.reload();
  await expect(lab.plan).toHaveValue(aside);
  expect(await lab.work()).toContain("; mine");
  expect(await lab.work()).not.toMatch(/aside|latch = 0/);
  await lab.press("Back to my work");
  await expect(lab.plan).toHaveValue(mine);
  await page.goBack();
  await lab.press("Keep as mine");
  expect(await lab.work()).toMatch(/latch = 0.*; aside/s);
  await lab.press("Bring it back");
  await expect(lab.plan).toHaveValue(mine);
});

test("the work is found at the tick where it was left", async ({ lab }) => {
  await lab.open("#at=300");
  const digest = await lab.digest();
  await lab.sweep();
  await lab.press("Watch", "Back to my work");
  expect([await lab.tick(), await lab.digest()]).toEqual([300, digest]);
});

test("watching a rival plan leaves the student's own, and their attempt", async ({ lab, page }) => {
  await lab.open("#lesson=spare-time");
  const mine = await lab.comment("mine");
  await lab.press("Experiments");
  await lab.field("Vary").selectOption("plan");
  await lab.chooseFile("Add a file", "idle.lap", IDLE);
  await lab.press("Add my edited plan");
  await lab.sweep("");
  await lab.press("Watch");
  await expect(lab.plan).toHaveValue(IDLE);
  await lab.set("Seed", "5");
  await lab.press("Lessons");
  await page.getByRole("button", { name: /Beat the paper's plan/ }).click();
  await expect(lab.plan).toHaveValue(mine);
});

test("a failing seed leaves the repairs made since the check", async ({ lab }) => {
  await lab.open("#lesson=spare-time");
  await lab.press("Check");
  await expect(lab.button("Watch a failing seed").first()).toBeVisible();
  const repaired = await lab.comment("a repair");
  await lab.button("Watch a failing seed").first().click();
  expect(await lab.work()).toContain("; a repair");
  await lab.press("Back to my work");
  await expect(lab.plan).toHaveValue(repaired);
});

test("a marked submission and a friend's link are viewings", async ({ lab, page }) => {
  await lab.open();
  await lab.comment("mine");
  await lab.press("Lessons");
  await lab.tab("Mark a class");
  await lab.field("Challenge").selectOption("tune-the-latch");
  await lab.field("Submissions").fill("Ann,#latch=150");
  await lab.press("Mark", "Watch");
  await expect(lab.field("Latch")).toHaveValue("150");
  expect(await lab.work()).toContain("; mine");
  await lab.comment("a marker's note");
  expect(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state])),
  ).not.toContain("Ann");
  await page.goto(PAGE + linkWithPlan(IDLE, "foraging"));
  await expect(lab.plan).toHaveValue(IDLE);
  expect(await lab.work()).toContain("; mine");
});

test("the editor's plan in a sweep follows the edits, and a copy does not", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Experiments");
  await lab.field("Vary").selectOption("plan");
  await lab.press("Add my edited plan", "Add the default");
  await lab.sweep("");
  await lab.press("Play");
  await lab.plan.fill(IDLE);
  await lab.sweep("");
  expect(String(await lab.download("Download CSV"))).toContain("\nMine,0,0,");
  await lab.press("Add a copy of it", "Play", "Undo", "Experiments");
  await expect(page.locator("#experiment-origin")).toContainText("an earlier scenario");
  await lab.sweep("");
  expect(String(await lab.download("Download CSV"))).toMatch(/\nMine,4.*\nCopy,0,0,/s);
  await expect(page.locator("#experiment-origin")).toBeHidden();
});

test("a page saved from Experiments has the title and the edits since the sweep", async ({
  lab,
  elsewhere,
}) => {
  await lab.open();
  await lab.sweep();
  await lab.press("Play");
  const mine = await lab.comment("since");
  await lab.press("Experiments", "Save");
  await lab.field("Title, if you like").fill("My study");
  const file = test.info().outputPath("page.html");
  writeFileSync(file, await lab.download("Save as page"));
  expect(readFileSync(file, "utf8")).toContain("title=My+study");
  const copy = await elsewhere(pathToFileURL(file).href);
  await expect(copy.scope.locator("#experiment-progress")).toContainText("4 of 4");
  await copy.press("Play");
  await expect(copy.plan).toHaveValue(mine);
});

test("an experiment stays in the address after Watch, and outlives a reload", async ({ lab, page }) => {
  await lab.open();
  await lab.sweep("0, 70");
  await lab.press("Watch");
  await expect(lab.field("Latch")).toHaveValue("0");
  expect(animat("sweep", page.url(), "--format=csv")).toMatch(/\n0,.*\n70,/s);
  await page.reload();
  await lab.press("Experiments");
  await expect(lab.field("Values")).toHaveValue("0, 70");
  await expect(page.locator("#experiment-progress")).toContainText("4 of 4");
});

test("an address with no scenario leaves the page as it is", async ({ lab, page }) => {
  await lab.open("#latch=40&at=0");
  const mine = await lab.comment("mine");
  for (const address of [`${PAGE}#`, `${PAGE}#top`, PAGE]) {
    await page.goto(address);
    await expect(page).toHaveURL(/latch=40&plan=/);
    await expect(lab.plan).toHaveValue(mine);
  }
  await lab.press("Open");
  await lab.field("Or paste a link").fill("https://example.edu/lab/index.html#");
  await lab.press("Open the link");
  await expect(page.locator("#open-error")).toContainText("holds no scenario");
});

test("a link's experiment does not come back over the student's own results", async ({ lab, page }) => {
  await lab.open();
  await lab.sweep("7, 77");
  const theirs = await lab.sharedLink();
  await lab.press("Play");
  await lab.comment("mine");
  await page.goto(theirs.includes("://") ? theirs : PAGE + theirs);
  await expect(page.locator("#experiment-origin")).toContainText("a link");
  await lab.sweep("3, 33");
  await lab.press("Play", "Experiments");
  await expect(page.locator("#watch-condition")).toContainText("latch=33");
});

test("the advisor can test a viewing once it is kept", async ({ lab, page }) => {
  await lab.open();
  await lab.comment("mine");
  await page.goto(`${PAGE}#latch=7&at=0`);
  await lab.tab("Advisor");
  await expect(lab.button("Test it")).toHaveCount(0);
  await lab.press("Keep as mine");
  await expect(lab.button("Test it").first()).toBeVisible();
});
