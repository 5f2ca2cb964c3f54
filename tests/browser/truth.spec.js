// What the page says of a run is what happened.

import { expect, test } from "../support/lab.js";
import { linkWithPlan } from "../support/programs.js";

const FREE_TIME = ["Free time (ticks per forager)", "0", "1,318", "+1,318"];
const row = (page, id, text) => page.locator(`#${id} tr`, { hasText: text }).first().locator("td");

test("a failed action shows as one, and so do the deaths that follow", async ({ lab, page }) => {
  await lab.open(
    linkWithPlan("((SDC life (drives ((eat a_eat)))))", "foraging").replace("&end", "&at=100&end"),
  );
  await expect(page.locator("#budget li")).toHaveText([/^eat failed: it is not at its food.*100%$/]);
  await expect(page.locator(".line .share")).toHaveText("✕100%");
  await expect(page.locator(".line .share")).toHaveAttribute("title", /it is not at its food/);
  await page.locator("#world-canvas").press("ArrowRight");
  await expect(page.locator("#why")).toContainText("tries a_eat, which fails: it is not at its food");
  await lab.runOut();
  await expect(page.locator("#halt")).toContainText(
    /^Every forager is dead, since tick 2,00\d: 5 died of hunger/,
  );
});

test("a breakpoint stays on a renamed step, and in its own scenario", async ({ lab, page }) => {
  await lab.open();
  await page.locator(".line", { hasText: "(bite" }).locator(".side-shares").click();
  await lab.retype("bite", "chew");
  await expect(page.locator(".line.breakpoint")).toContainText("(chew");
  await lab.runOut();
  await expect(page.locator("#halt")).toContainText("turned to chew");
  await lab.choose("foraging-unlatched");
  await expect(page.locator(".line.breakpoint")).toHaveCount(0);
});

test("a seed's error goes with a good seed, and an idle setting is dimmed", async ({ lab, page }) => {
  await lab.open();
  await lab.set("Seed", "x");
  await expect(lab.notices).toContainText("must be a whole number");
  await lab.set("Seed", "2");
  await expect(lab.notices).toBeEmpty();
  await lab.tab("More settings");
  await expect(page.locator(".control.idle")).toHaveCount(4);
  await expect(page.locator(".control.idle").first()).toContainText("No effect while layout is controlled.");
  await lab.field("Layout").selectOption("scattered");
  await expect(page.locator(".control.idle")).toHaveCount(0);
});

test("a comparison shows both sides, and outlasts a link and a reload", async ({ lab, page, elsewhere }) => {
  await lab.open("#interruptions=3&at=0");
  await lab.press("Compare");
  await lab.set("Commitment", "0");
  await lab.runOut();
  await expect(row(page, "budget", "free time")).toHaveText(["free time", "0%", "26%", "+26"]);
  await expect(row(page, "measures", "Free time")).toHaveText(FREE_TIME);
  await expect(page.locator(".line", { hasText: "a_explore" }).locator(".share")).toHaveText(["0%", "26%"]);
  await page.locator("#pinned-canvas").press("ArrowRight");
  await expect(page.locator("#creature-name")).toHaveText("A: Forager 1");
  await lab.press("Export Satiation");
  await expect(lab.field("Caption")).toHaveValue(
    /A: foraging, interruptions=3\. B: as A, but with commitment=0\./,
  );
  expect(String(await lab.download("Save CSV"))).toMatch(
    /^tick,food_level_A,food_level_B,food_level_difference,.*food_level_forager_1_A/,
  );
  await lab.press("Close");

  const friend = await elsewhere(await lab.sharedLink("This moment"));
  await expect(row(friend.page, "measures", "Free time")).toHaveText(FREE_TIME);
  await expect(friend.page.locator("#creature-name")).toHaveText("A: Forager 1");
  await page.reload();
  await expect(page.locator("#differences")).toHaveText("commitment: 1 in A, 0 in B");
  await lab.choose("foraging");
  await page.reload();
  await expect(page.locator("#differences")).toHaveText("interruptions: 3 in A, 0 in B");
});

test("an ending names its side", async ({ lab, page }) => {
  await lab.open("#world=colony-coin&ticks=1500&at=0");
  await lab.press("Compare");
  await lab.choose("colony");
  await lab.field("Speed").fill("8");
  await expect(page.locator("#halt")).toContainText("A ended at tick 640. The ants died out");
});

test("plans named first are tested against each other, under their own label", async ({ lab, page }) => {
  await lab.open();
  await lab.retype("a_explore", "a_do_nothing");
  await lab.press("Experiments");
  await lab.field("Vary").selectOption("plan");
  await lab.press("Add the default", "Add my edited plan");
  await lab.field("And vary").selectOption("latch");
  await lab.field("Its values").fill("50, 100");
  await lab.sweep("", "3");
  const comparisons = page.getByRole("group", { name: "Table: Comparisons" });
  await expect(comparisons.locator("tr").nth(1)).toContainText(
    /plan=Mine, latch=50plan=Default, latch=50.*lower/,
  );
  await lab.field("Confidence").selectOption("99");
  await expect(page.locator("#experiment-report")).not.toContainText("95%");
  await page.reload();
  await expect(lab.field("Vary")).toHaveValue("plan");
  await lab.choose("colony");
  await expect(page.locator("#experiment-report")).toContainText("World and other settings: foraging;");
});

test("lesson 1 works as written after the world has paused, and the next starts at its top", async ({
  lab,
  page,
}) => {
  await lab.open("#lesson=reading-a-plan");
  await lab.runOut();
  await lab.press("Next", "Next");
  await page.getByRole("radio").first().check();
  await lab.press("Next");
  await expect(page.locator("#lesson")).toContainText("press Reset. If the world is paused, press Run.");
  await lab.retype("a_move_to_food", "a_do_nothing");
  await lab.press("Reset");
  await lab.runOut();
  await expect(page.locator("#halt")).toContainText("Every forager is dead");
  await page.locator("#editor").evaluate((editor) => editor.scrollTo(0, 300));
  await lab.press("Next", "Next lesson");
  await expect(page.locator("#editor")).toHaveJSProperty("scrollTop", 0);
});

test("two predictions in a step, one on the last, and a table", async ({ lab, page }) => {
  const steps =
    "## One\nRed?\n- [x] Yes\n- [ ] No\n\nBlue?\n- [ ] Aye\n- [x] Nay\n## Two\n|a|b|\n|-|-|\n|1|2|\n\n- [x] Up\n- [ ] Down";
  await lab.open();
  await lab.press("Lessons");
  await lab.tab("Write a lesson");
  await lab.field("Lesson file").fill(`+++\ntitle = "T"\n+++\n${steps}`);
  await expect(page.locator("#author-status")).toContainText("Step 2: this is the last step");
  await lab.press("Try it");
  const body = page.locator("#lesson-body");
  await expect(body).toHaveText(/Red\?.*Yes.*Blue\?.*Aye/);
  await body.getByLabel("Yes").check();
  await expect(lab.button("Next")).toBeDisabled();
  await body.getByLabel("Aye").check();
  await lab.press("Next");
  await body.getByLabel("Down").check();
  await expect(body.locator(".callout")).toHaveText([
    "Red? You predicted it: Yes.",
    "Blue? You predicted: Aye. What happens: Nay.",
    "You predicted: Down. What happens: Up.",
  ]);
  await expect(body.getByRole("cell")).toHaveText(["1", "2"]);
});
