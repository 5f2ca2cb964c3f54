// There is one work in each lesson, and it is always there to come back to.

import { readFileSync } from "node:fs";
import { expect, Lab, test } from "../support/lab.js";
import { PAGE, pack } from "../support/programs.js";

const TEMPLATE = readFileSync("library/lessons/template.md", "utf8");
const linkOf = (lesson) => `#lesson=${pack(lesson)}`;
const card = (page, name) => page.locator("#course").getByRole("button", { name });

test("an attempt is there on returning by the lesson's link, in any tab", async ({ lab, page, context }) => {
  await lab.open("#lesson=repair-the-plan");
  const mine = await lab.comment("repaired");
  await page.goto(`${PAGE}#lesson=the-latch`);
  await expect(lab.plan).not.toHaveValue(mine);
  await page.goto(`${PAGE}#lesson=repair-the-plan`);
  await expect(lab.plan).toHaveValue(mine);

  const other = await new Lab(await context.newPage()).open("#lesson=repair-the-plan");
  await expect(other.plan).toHaveValue(mine);
  const further = await other.comment("further");
  await expect(lab.plan).toHaveValue(further);
  await lab.press("Undo");
  await expect(lab.plan).toHaveValue(mine);
});

test("someone else's answer does not replace the attempt", async ({ lab }) => {
  await lab.open("#lesson=tune-the-latch");
  await lab.set("Latch", "77");
  await lab.open("#lesson=tune-the-latch&latch=200");
  await expect(lab.field("Latch")).toHaveValue("200");
  await lab.set("Commitment", "0");
  await lab.open("#lesson=tune-the-latch");
  await expect(lab.field("Latch")).toHaveValue("77");
});

test("an instructor's challenge is listed and restored, apart from its namesake", async ({ lab, page }) => {
  const [first, second] = [TEMPLATE, TEMPLATE.replace("what it teaches", "week two")].map(linkOf);
  await lab.open(first);
  await lab.field("No.").check();
  await lab.press("Next");
  await lab.set("Latch", "77");
  await lab.open(second);
  await expect(lab.field("No.")).not.toBeChecked();
  await expect(lab.field("Latch")).toHaveValue("10");
  await lab.open(first);
  await expect(lab.field("Latch")).toHaveValue("77");
  await lab.open();
  await lab.press("Lessons");
  await expect(card(page, /My lesson/)).toHaveCount(2);
  await card(page, /what it teaches/).click();
  await expect(lab.field("Latch")).toHaveValue("77");
});

test("a lesson's button keeps plan edits, or else is only viewed", async ({ lab, page }) => {
  await lab.open("#lesson=priority-curves");
  const mine = await lab.comment("mine");
  const press = async (name) => {
    while (!(await lab.button(name).isVisible())) {
      for (const choice of await page.locator("#lesson").getByRole("radio").all()) await choice.check();
      await lab.press("Next");
    }
    await lab.press(name);
  };
  await press("Choose by coin");
  await expect(lab.plan).toHaveValue(/a coin picks every trip/);
  await lab.press("Back to my work");
  await press("All priorities 0.5");
  await expect(lab.field("Learning rate")).toHaveValue("0");
  await expect(lab.plan).toHaveValue(mine);
});

test("Start over lasts, and can be taken back", async ({ lab, page }) => {
  await lab.open("#lesson=spare-time");
  const start = await lab.plan.inputValue();
  const mine = await lab.comment("mine");
  await lab.press("Start over", "Lessons");
  await card(page, /Beat the paper's plan/).click();
  await expect(lab.plan).toHaveValue(start);
  await lab.open("#lesson=spare-time");
  await expect(lab.plan).toHaveValue(start);
  await lab.press("Undo");
  await expect(lab.plan).toHaveValue(mine);
});

test("closing a lesson goes back to the work of free play", async ({ lab, page }) => {
  await lab.open();
  const mine = await lab.comment("free");
  await lab.press("Start with a lesson");
  await lab.comment("in the lesson");
  await page.reload();
  await lab.press("Close the lesson");
  await expect(lab.plan).toHaveValue(mine);
});

test("drafts and progress stored by the first release come back", async ({ lab, page }) => {
  const { stored, attempts, drafts, lessonText } = JSON.parse(
    readFileSync("tests/saved/v1-storage.json", "utf8"),
  );
  await lab.open();
  await page.evaluate((stored) => Object.assign(localStorage, stored) && undefined, stored);
  await lab.open();
  await lab.press("Lessons");
  await expect(card(page, /The latch/)).toContainText("done");
  await expect(card(page, /Tune the latch/)).toContainText("best 100%");
  await lab.tab("Write a lesson");
  await expect(lab.field("Lesson file")).toHaveValue(lessonText);
  for (const { link, latch, plan, shows } of attempts) {
    await lab.open(link);
    await expect(lab.field("Latch")).toHaveValue(latch);
    await expect(lab.plan).toHaveValue(plan);
    await expect(page.locator("#lesson")).toContainText(shows);
  }
  const kept = await lab.recoverable();
  expect(drafts.filter((text) => !kept.has(text))).toEqual([]);
});

test("a viewing that was kept is not a viewing again after Back", async ({ lab, page }) => {
  await lab.open("#lesson=spare-time");
  await lab.comment("mine");
  await page.goto(`${PAGE}#lesson=spare-time&seed=5`);
  const kept = await lab.comment("kept");
  await lab.press("Keep as mine");
  await page.goBack();
  await expect(lab.plan).toHaveValue(kept);
  await expect(lab.button("Back to my work")).toBeHidden();
});

test("a scenario file is still there after a lesson", async ({ lab }) => {
  await lab.open();
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "mine.toml", "latch = 77");
  await lab.press("Start with a lesson", "Close the lesson");
  await expect(lab.field("Latch")).toHaveValue("77");
  await lab.open();
  await lab.restoreDraft("latch=77");
  await expect(lab.field("Latch")).toHaveValue("77");
});

test("a plan's file goes to the species that the challenge is about", async ({ lab }) => {
  const answer = readFileSync("tests/lab/tests/lab/answers/outlast-the-spiders.lap", "utf8");
  await lab.open("#lesson=outlast-the-spiders");
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "outlast-the-spiders.lap", answer);
  await expect(lab.plan).toHaveValue(answer);
});

test("Start over goes back to the lesson's own world", async ({ lab }) => {
  await lab.open("#lesson=the-latch&world=colony");
  await lab.press("Start over");
  await expect(lab.field("Latch")).toHaveValue("0");
});

test("an attempt of the first release comes back even if it was never checked", async ({ lab, page }) => {
  const [link, plan] = [linkOf(TEMPLATE), "; mine\n((SDC l (drives ((d a_explore)))))"];
  const draft = JSON.stringify({ v: 1, saved: 1e12, link, plans: [plan] });
  await lab.open();
  await page.evaluate((draft) => localStorage.setItem("animat-lab:draft:1-2", draft), draft);
  await lab.open(link);
  await expect(lab.plan).toHaveValue(plan);
});

test("a repair made while watching a failing seed is not silently left out", async ({ lab, page }) => {
  await lab.open("#lesson=spare-time");
  await lab.press("Check");
  await lab.button("Watch a failing seed").first().click();
  const repaired = await lab.comment("my repair");
  await lab.press("Check", "Keep them, and check");
  await expect(page.locator("#lesson")).toContainText("Score:");
  await expect(lab.button("Back to my work")).toBeHidden();
  await lab.choose("colony");
  await lab.press("Bring it back");
  await expect(lab.plan).toHaveValue(repaired);
});
