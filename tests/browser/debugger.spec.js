import { expect, test } from "../support/lab.js";
import { digestOf } from "../support/programs.js";

test("break on the first a_eat, read why, go back 100 ticks and come forward", async ({ lab, page }) => {
  await lab.open("#speed=1&at=0");
  await page.locator(".line", { hasText: "(bite" }).locator(".share").click();
  const digest = await lab.runOut();
  const tick = await lab.tick();
  expect(tick).toBeGreaterThan(100);
  await expect(page.locator("#halt")).toContainText("turned to bite");
  await expect(page.locator("#why")).toHaveText(
    /^eat fires because it wants food, and its step bite runs a_eat/,
  );
  await expect(page.locator(".reasons")).toContainText("choose s_has_food is true, needs false");
  await expect(page.locator(".is-fired", { hasText: "a_eat" })).toHaveCount(1);

  for (const [button, end] of [
    ["Step back", tick - 100],
    ["Step", tick],
  ]) {
    await lab.button(button).focus();
    for (let count = 0; count < 100; count++) await page.keyboard.press("Enter");
    expect(await lab.tick()).toBe(end);
  }
  expect(await lab.digest()).toBe(digest);
});

test("a moment link carries two live edits and the selection", async ({ lab, page, elsewhere }) => {
  await lab.open("#ticks=700&at=200");
  await lab.set("Latch", "30");
  await lab.runOut();
  await lab.retype("a_pick_food", "a_pick_nearest_food");
  await lab.tab("More settings");
  await lab.set("Trial length", "1500");
  const digest = await lab.runOut();
  await page.locator("#world-canvas").press("ArrowRight");
  const link = await lab.sharedLink("This moment");

  const friend = await elsewhere(link);
  expect(await friend.digest()).toBe(digest);
  await expect(friend.scope.locator("#creature-name")).toHaveText("Forager 1");
  await expect(friend.scope.locator("#why")).toHaveText(await page.locator("#why").textContent());
  expect(digestOf(link)).toBe(digest);
  expect(digestOf(page.url())).not.toBe(digest);

  await friend.field("Timeline").fill("100");
  await expect(friend.field("Latch")).toHaveValue("100");
  await expect(friend.plan).not.toHaveValue(/nearest/);
});

test("a burst of typing in a running world is one edit, and a plot's click rewinds", async ({
  lab,
  page,
}) => {
  await lab.open("#at=2000");
  await lab.retype("(s_wants_food)", "(s_food_level 2)");
  await lab.press("Run");
  await lab.select("s_food_level 2");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.insertText("50");
  await expect.poll(() => lab.tick()).toBeGreaterThan(2200);
  await lab.press("Pause", "Export Satiation");
  expect(await lab.field("Caption").inputValue()).toMatch(
    /after tick 2000, an edited plan; after tick \d+, another edited plan\)/,
  );
  await lab.press("Close");
  await page.locator("#second-plot canvas").click({ position: { x: 100, y: 40 } });
  await expect.poll(() => lab.tick()).toBeLessThan(1500);
});

test("the gutter, the tree and the inspector show why nobody grooms at latch 10", async ({ lab, page }) => {
  await lab.open("#latch=10&at=1500&select=2");
  await expect(page.locator(".line", { hasText: "s_wants_to_groom" }).locator(".starved")).toBeVisible();
  await expect(page.locator("#why")).toContainText("groom must wait");
  await lab.tab("Tree");
  await page
    .locator(".node:has(.starved)", { hasText: "when it wants to groom" })
    .getByRole("button")
    .click();
  expect(await lab.plan.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toMatch(
    /^\(groom /,
  );
});

test("completion, fixes, formatting and the vocabulary all keep undo working", async ({ lab, page }) => {
  await lab.open();
  const original = await lab.plan.inputValue();
  const undo = () => page.keyboard.press("ControlOrMeta+z");

  await lab.retype("a_pick_food", "nearest_f");
  await expect(page.getByRole("option", { name: /a_pick_nearest_food/ })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(lab.plan).toHaveValue(original.replace("a_pick_food", "a_pick_nearest_food"));
  await undo();
  await expect(lab.plan).toHaveValue(original.replace("a_pick_food", "nearest_f"));

  await lab.retype("nearest_f", "a_pick_fod");
  await lab.press("Fix");
  await expect(lab.plan).toHaveValue(original);
  await undo();
  await expect(lab.problems).toContainText("Did you mean a_pick_food?");
  await lab.press("Fix");

  await lab.retype("(explore", "   (explore");
  const untidy = await lab.plan.inputValue();
  await lab.press("Format");
  await expect(lab.plan).toHaveValue(original);
  await undo();
  await expect(lab.plan).toHaveValue(untidy);

  await lab.select("s_wants_food");
  await lab.press("Vocabulary");
  await lab.field("Search").fill("food lowest");
  await lab.press("s_food_is_lowest");
  await expect(page.locator("#caret-help")).toContainText("This test holds when food is its lowest level.");
  await undo();
  await expect(lab.plan).toHaveValue(untidy);
});

test("Enter indents, and a parenthesis shows its partner", async ({ lab, page }) => {
  await lab.open();
  await lab.select("drinking)");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".is-match")).toHaveText(["(", ")"]);
  await page.keyboard.type("\n(nap a_do_nothing)");
  await expect(lab.plan).toHaveValue(/drinking\)\n {7}\(nap a_do_nothing\)\n {7}\(eat/);
  const lines = await page.locator(".source").allTextContents();
  expect(lines.join("\n")).toBe(await lab.plan.inputValue());
});
