// Edits land in the text and at the tick that the student meant, and Undo takes them back.

import { expect, test } from "../support/lab.js";
import { digestOf, linkWithPlan, pack } from "../support/programs.js";

test("a change while a link loads is made at the link's tick, after its edits", async ({ lab }) => {
  const edits = (...list) => pack(JSON.stringify(list.map(([tick, key, value]) => ({ tick, key, value }))));
  await lab.open(`#world=colony-swarm&at=1000&edits=${edits([900, "g", "0"])}`);
  await lab.set("Sight", "9");
  expect(await lab.tick()).toBeLessThan(900);
  const link = await lab.sharedLink("This moment");
  await lab.digest();
  expect(await lab.tick()).toBe(1000);
  const meant = `#world=colony-swarm&edits=${edits([900, "g", "0"], [1000, "sight", "9"])}&at=1010`;
  expect(digestOf(link.replace("at=1000", "at=1010"))).toBe(digestOf(meant));
});

test("selecting a creature never moves the run", async ({ lab, page }) => {
  await lab.open("#world=colony-swarm&at=300");
  await lab.digest();
  await lab.main.evaluate((main) => {
    window.ticks = new Set();
    new MutationObserver(() => window.ticks.add(main.dataset.tick)).observe(main, { attributes: true });
  });
  await page.locator("#world-canvas").press("ArrowRight");
  await expect(page.locator("#why")).toContainText("fires because");
  expect(await page.evaluate(() => [...window.ticks])).toEqual(["300"]);
});

test("a comment typed in the past survives Reset, and the edit that it replaced is kept", async ({ lab }) => {
  await lab.open("#at=200");
  await lab.retype("a_pick_food", "a_pick_nearest_food");
  const later = await lab.plan.inputValue();
  await lab.field("Timeline").fill("100");
  const commented = await lab.comment("in the past");
  await lab.press("Reset");
  await expect(lab.plan).toHaveValue(commented);
  await lab.press("Undo", "Undo");
  await expect(lab.plan).toHaveValue(later);
});

test("a breakpoint on the ants leaves the spiders' plan under the keys", async ({ lab, page }) => {
  await lab.open("#world=colony&at=0");
  await page.locator(".line.element .share").first().click();
  await lab.press("Spiders");
  await lab.comment("before");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator("#halt")).toContainText("Ant");
  await page.keyboard.type("; after\n");
  await expect(lab.plan).toHaveValue(/^; before\n; after\n/);
  await lab.press("Show the ants' plan");
  await expect(lab.plan).not.toHaveValue(/after/);
});

test("a saved plan opens onto its own species, from any world", async ({ lab, page }) => {
  await lab.open("#world=colony&at=0");
  await lab.press("Spiders");
  const spiders = await lab.comment("spiders only");
  for (const link of ["#world=colony&at=0", "#at=0"]) {
    await lab.open(link);
    await lab.press("Open");
    await lab.chooseFile("Choose a file", "colony-spiders.lap", spiders);
    await expect(page).toHaveURL(/world=colony&plan\.spiders=[^&]+&end/);
    await expect(lab.plan).toHaveValue(spiders);
  }
});

test("an error in the other species' plan is not hidden", async ({ lab, page }) => {
  await lab.open("#world=colony&at=0");
  await lab.plan.fill("((broken");
  await lab.press("Spiders");
  await expect(lab.problems).toContainText("The ants' plan has an error");
  await expect(page.locator("#brief-text")).toHaveText(/^Now running: colony\. Your ants' plan cannot run/);
  await lab.press("Show it");
  await expect(lab.plan).toHaveValue("((broken");
});

test("an error about too many creatures goes with its cause", async ({ lab }) => {
  const costly = `((SDC l (drives ${"((d (trigger (s_has_food)) a_eat))\n".repeat(3000)})))`;
  await lab.open(`${linkWithPlan(costly, "foraging", "--set=agents=10000")}&at=0`);
  await expect(lab.problems).toContainText("10000 creatures");
  await lab.tab("More settings");
  await lab.set("Foragers", "5");
  await expect(lab.problems).not.toContainText("10000 creatures");

  await lab.open("#world=colony-swarm&at=0");
  await lab.field("Sight slider").fill("300");
  await expect(lab.main).toContainText("crowding limit");
  await lab.field("Sight slider").fill("10");
  await expect(lab.main).not.toContainText("crowding limit");
});

test("Undo goes by bursts, for each text, through rewinds and reloads", async ({ lab, page }) => {
  await lab.open("#world=colony&at=50");
  const start = await lab.plan.inputValue();
  await lab.retype("a_seek_fight", "a_seek_mate");
  const first = await lab.plan.inputValue();
  const second = await lab.comment("second");
  await lab.press("Spiders");
  await expect(lab.button("Undo")).toBeDisabled();
  const spiders = await lab.comment("spiders");
  await lab.press("Ants", "Step back", "Step");
  await lab.plan.press("ControlOrMeta+z");
  await expect(lab.plan).toHaveValue(first);
  await page.reload();
  for (const [button, text] of [
    ["Undo", start],
    ["Redo", first],
    ["Redo", second],
    ["Spiders", spiders],
    ["Undo", start],
  ]) {
    await lab.press(button);
    await expect(lab.plan).toHaveValue(text);
  }
});

test("a text that was undone and typed over is still among the versions", async ({ lab, page }) => {
  await lab.open();
  const dropped = await lab.comment("dropped");
  await lab.press("Undo");
  await lab.comment("instead");
  await lab.press("Open");
  await page.getByText("3 versions").click();
  await lab.field("Version").fill("1");
  await lab.press("Use this version");
  await expect(lab.plan).toHaveValue(dropped);
});

test("Format on a long plan is one step", async ({ lab, page }) => {
  const untidy = `((SDC l (drives\n${"((d (trigger (s_has_food))   a_eat))\n".repeat(1500)})))`;
  await lab.open(`${linkWithPlan(untidy, "foraging")}&at=0`);
  await page.evaluate(() => addEventListener("input", () => Object.assign(window, { wasTyped: true })));
  await lab.press("Format");
  await expect(lab.plan).toHaveValue(/^\(\n {2}\(SDC l\n/);
  // Fed to the browser as typing, line by line, it takes many seconds.
  expect(await page.evaluate(() => window.wasTyped)).toBeUndefined();
  await lab.press("Undo");
  await expect(lab.plan).toHaveValue(untidy);
});

test("keys indent, outdent and comment out lines, and never trap the keyboard", async ({ lab, page }) => {
  await lab.open();
  const plan = await lab.plan.inputValue();
  await lab.select("; No trigger, so always ready: free time.\n      ((explore");
  await page.keyboard.press("ControlOrMeta+]");
  await page.keyboard.press("Tab");
  await expect(lab.plan).toHaveValue(/\n {10}; No trigger.*\n {10}\(\(explore/);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ControlOrMeta+[");
  await page.keyboard.press("ControlOrMeta+/");
  await expect(lab.plan).toHaveValue(/\n {6}; ; No trigger.*\n {6}; \(\(explore/);
  await page.keyboard.press("ControlOrMeta+/");
  await expect(lab.plan).toHaveValue(plan);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(lab.plan).not.toBeFocused();
});

test("Vocabulary inserts a name only inside the plan", async ({ lab }) => {
  await lab.open();
  await lab.press("Vocabulary");
  await expect(lab.button("a_eat")).toHaveCount(0);
  await lab.press("Close");
  await lab.select("a_explore");
  await lab.press("Vocabulary", "a_eat");
  await expect(lab.plan).toHaveValue(/\(\(explore a_eat\)/);
});
