// From a student's sparring to the league table, and the steps that point and tick off.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "../support/lab.js";
import { animat, linkWithPlan } from "../support/programs.js";

const LEAGUE = readFileSync("library/lessons/arena-league.md", "utf8");
const SHORT = LEAGUE.replace("[tournament]", "[tournament]\nmatches = 12");
const [WARY, , , CLOSER] = [...LEAGUE.matchAll(/'''\n(.*?)'''/gs)].map(([, plan]) => plan);
const entry = (plan) => linkWithPlan(plan, "arena");

test("a student spars, watches a loss, and hands in their own work", async ({ lab, page, context }) => {
  test.setTimeout(120_000);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("#lesson=arena-league");
  await lab.press("Next");
  const panel = page.locator("#lesson");
  await expect(panel.locator(".deed.done")).toHaveCount(0);
  await lab.plan.fill(WARY);
  await expect(panel.locator(".deed.done")).toHaveCount(1);
  await lab.press("Spar");
  await expect(panel).toContainText(/You beat \d of 5/, { timeout: 60_000 });
  await expect(panel.locator("li", { hasText: "Starter" })).toContainText("you win");
  const closer = panel.locator("li", { hasText: "Closer" });
  await expect(closer).toContainText("you lose");
  await closer.getByRole("button", { name: "Watch a loss" }).click();
  await expect(lab.button("Keep as mine")).toBeVisible();

  await lab.comment("a repair");
  await lab.press("Copy link to hand in", "Keep them, and copy");
  await expect(lab.plan).toHaveValue(/a repair/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await lab.field("A friend's link").fill(link);
  await lab.press("Spar with it");
  await expect(panel.locator(".goals li")).toHaveText(/too close to call/, { timeout: 60_000 });
  await lab.field("A friend's link").fill("#v=1&world=foraging&end");
  await lab.press("Spar with it");
  await expect(panel).toContainText("This cannot be played.");
});

test("the page's league is the command line's, hides names, and opens any match", async ({
  lab,
  page,
}, info) => {
  const list = `Name,Link\nAnn <b>,${entry(WARY)}\nBob,${entry(CLOSER)}\nCy,${entry(CLOSER)}\nDi,none\n`;
  const [lesson, file] = [info.outputPath("short.md"), info.outputPath("class.csv")];
  writeFileSync(lesson, SHORT);
  writeFileSync(file, list);
  await lab.open();
  await lab.press("Lessons");
  await lab.tab("Run a tournament");
  await lab.chooseFile("Use your own lesson file", "short.md", SHORT);
  await lab.field("Entries").fill(list);
  await lab.press("Play the matches");
  const csv = String(await lab.download("Download CSV"));
  for (const threads of ["1", "2"])
    expect(csv).toBe(animat("tournament", lesson, file, "--format=csv", "--threads", threads));

  const report = page.locator("#league-report");
  await expect(report).toContainText("Ann <b>");
  await expect(report.locator("tr", { hasText: "Cy" }).first()).toContainText("places 1 to");
  await lab.button("Watch").first().click();
  await expect(page.locator("#viewing")).toContainText(/Ann|Bob|Cy/);
  await lab.press("Lessons");
  await lab.field("Hide names, for projecting").check();
  expect(await lab.main.innerText()).not.toMatch(/Ann|Bob/);
  expect(String(await lab.download("Download CSV"))).not.toMatch(/Ann|Bob/);

  await report.locator(".grid tbody tr").last().locator("td").first().click();
  const game = report.locator(".games li").first();
  const score = (await game.locator("strong").innerText()).split(" – ").map(Number);
  await game.getByRole("button", { name: "Watch" }).click();
  expect(await page.locator("body").innerText()).not.toMatch(/Ann|Bob/);
  const link = await lab.sharedLink();
  const { reds, blues } = JSON.parse(animat("run", link, "--format=json")).metrics;
  expect([reds, blues]).toEqual(score);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/Ann|Bob/);
});

test("a step shows what it means, and a tick that was earned survives a reload", async ({ lab, page }) => {
  await lab.open("#lesson=by-hand");
  await lab.press("Go to tick 170", "levels");
  await expect(page.locator("#inspector")).toHaveClass(/pointed/);
  await page.getByRole("radio").first().check();
  await lab.press("Next");
  const done = page.locator("#lesson .deed.done");
  await expect(done).toHaveCount(0);
  await lab.press("Interrupt");
  await expect(done).toHaveCount(1);
  await page.reload();
  await expect(done).toHaveCount(1);

  await lab.open("#lesson=arena-league");
  await lab.press("robbing");
  const selected = await lab.world.evaluate((area) => area.value.slice(area.selectionStart).split("\n")[0]);
  expect(selected).toContain("action a_rob");
});

test("a lesson's code is copied with its indentation", async ({ lab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("#lesson=build-a-world");
  await page.getByRole("radio").first().check();
  await lab.press("Next", "Copy");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "thing ponds:\n    look drop blue size 16\n    start 3\n",
  );
});
