import axe from "axe-core";
import { expect, test } from "../support/lab.js";

/** Brings each view on show in turn. */
async function tour(lab, look) {
  const { page } = lab;
  const visit = async (name, go) => {
    await go();
    await look(name);
  };
  const dialog = async (opener) => {
    await visit(opener, () => lab.press(opener));
    await lab.press("Close");
  };
  await visit("play", () => lab.open("#at=1500&select=1"));
  for (const tab of ["Tree", "More settings", "Advisor", "Time budget", "Ethogram"])
    await visit(tab, () => lab.tab(tab));
  await lab.tab("Plan");
  await visit("problems and completion", () => lab.retype("a_pick_food", "a_pick"));
  for (const opener of ["Share", "Open", "Save", "Help", "Vocabulary", "Export Satiation"])
    await dialog(opener);
  await visit("gallery", () => page.locator("#preset").click());
  await lab.press("Close");
  await visit("side by side", () => lab.press("Compare"));
  await visit("colony", () => lab.open("#world=colony&at=300&oops=1"));
  await visit("a world's text", async () => {
    await lab.open("#world=trails&at=30");
    await lab.tab("World");
  });
  await visit("arranged", () => lab.open("#arrangement=add+food+at+9+9&at=3&select=2"));
  await visit("presentation", () => lab.press("Present"));
  await visit("embed", () => lab.open("#embed=1&at=10"));
  await visit("experiments", async () => {
    await lab.open();
    await lab.press("Experiments", "Start");
    await expect(page.locator("#experiment-progress")).toContainText("Done.");
  });
  await visit("three factors", async () => {
    await lab.field("And vary").selectOption("layout");
    await lab.field("Factor 3").selectOption("ties");
    await lab.sweep();
  });
  await visit("search", async () => {
    await lab.field("Search for the best settings").check();
    await lab.field("Trials in all").fill("400");
    await lab.press("Start");
    await expect(page.getByRole("heading", { name: "How flat the optimum is" })).toBeVisible();
  });
  await visit("raw data", () => lab.press("Save", "Save data"));
  await lab.press("Close");
  await visit("viewing", () => lab.press("Watch"));
  await visit("versions", async () => {
    await lab.press("Open");
    await lab.button("Delete").last().click();
    await page.locator("#drafts summary").first().click();
  });
  await lab.press("Close");
  await visit("course", () => lab.press("Lessons"));
  await visit("writing", () => lab.tab("Write a lesson"));
  await visit("marking", async () => {
    await lab.tab("Mark a class");
    await lab.field("Challenge").selectOption("tune-the-latch");
    await lab.field("Submissions").fill("Ann,#v=1&world=foraging&end\nBob,");
    await lab.press("Mark");
    await expect(page.locator("#marking-progress")).toContainText("Done.");
  });
  await visit("league", async () => {
    await lab.tab("Run a tournament");
    await lab.field("Tournament").selectOption("arena-league");
    await lab.field("Entries").fill("Ann,#v=2&world=arena&end\nBob,#v=2&world=arena&end\nCy,");
    await lab.press("Play the matches");
    await expect(page.getByRole("heading", { name: "Who beat whom" })).toBeVisible({ timeout: 30_000 });
  });
  await visit("sparring", async () => {
    await lab.open("#lesson=arena-league");
    await lab.press("Next");
  });
  await visit("lesson", () => lab.open("#lesson=the-latch"));
  await visit("challenge", async () => {
    await lab.open("#lesson=tune-the-latch");
    await lab.press("Check", "Show hint 1 of 2");
    await expect(page.getByText("Score:")).toBeVisible();
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in any view, ${colorScheme}`, async ({ lab, page }) => {
    test.setTimeout(300_000);
    await page.emulateMedia({ colorScheme });
    const found = [];
    await tour(lab, async (view) => {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ rules: { "target-size": { enabled: true } } }),
      );
      found.push(
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${view}: ${id} at ${target}`)),
      );
    });
    expect(found).toEqual([]);
  });
}

// 683 × 330 is the laptop's viewport at 200% zoom.
for (const viewport of [
  { width: 320, height: 640 },
  { width: 683, height: 330 },
]) {
  test.describe(`at ${viewport.width} pixels`, () => {
    test.use({ viewport, hasTouch: true });

    test("no view scrolls sideways, and a tap selects", async ({ lab, page }) => {
      await tour(lab, async (view) => {
        expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(
          viewport.width,
        );
      });
      await lab.open("#agents=1&at=0");
      await page.locator("#world-canvas").tap();
      await expect(page.locator("#creature-name")).toHaveText("Forager 1");
    });
  });
}

test("the keyboard alone edits, runs, inspects and shares", async ({ lab, page }) => {
  await lab.open();
  const tabTo = async (locator, key = "Tab") => {
    for (
      let presses = 0;
      presses < 60 && !(await locator.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      await page.keyboard.press(key);
    }
    await expect(locator).toBeFocused();
  };
  await tabTo(lab.plan);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("; by keyboard\n");
  await page.keyboard.press("Escape");
  await tabTo(lab.field("Latch"));
  await tabTo(lab.button("Run"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect.poll(() => lab.tick()).toBeGreaterThan(30);
  await page.keyboard.press("Enter");
  await expect(page.locator("#announcer")).toContainText("Population: Alive 5");
  await tabTo(page.locator("#world-canvas"), "Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#announcer")).toContainText(/Forager 1\. \w+ fires because/);
  await tabTo(lab.button("Share"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(lab.field("Link")).toHaveValue(/plan=/);
  await page.keyboard.press("Escape");
  await expect(lab.button("Share")).toBeFocused();
});

test("with reduced motion, nothing moves until Run is pressed", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("");
  await expect(lab.button("Run")).toBeVisible();
  expect(await lab.tick()).toBe(0);
});
