// Each way in which work could be lost. The text is one that does not parse.

import { readFileSync } from "node:fs";
import { expect, Lab, test } from "../support/lab.js";
import { digestOf, PAGE } from "../support/programs.js";

const WORK = "((SDC my-own (drives";

async function fillStorage(page) {
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
}

test.beforeEach(async ({ lab }) => {
  await lab.open("#latch=40");
  await lab.plan.fill(WORK);
});

test("a reload straight after a keystroke", async ({ lab, page }) => {
  await page.reload();
  await expect(lab.plan).toHaveValue(WORK);
  await expect(lab.field("Latch")).toHaveValue("40");
});

test("a crash, after which a new tab offers the draft", async ({ page, context }) => {
  await page.close();
  const lab = await new Lab(await context.newPage()).open("");
  await lab.press("Restore it");
  await expect(lab.plan).toHaveValue(WORK);
});

test("Back to another site, and Forward again", async ({ lab, page }) => {
  await page.goBack();
  await page.goForward();
  await expect(lab.plan).toHaveValue(WORK);
});

test("picking a preset, then Back or the list of drafts", async ({ lab, page }) => {
  await lab.choose("colony");
  await expect(lab.plan).toHaveValue(/a_seek_mate/);
  await page.goBack();
  await expect(lab.plan).toHaveValue(WORK);
  await page.goForward();
  await expect(lab.plan).toHaveValue(/a_seek_mate/);
  await lab.restoreDraft("my-own");
  await expect(lab.plan).toHaveValue(WORK);
});

test("someone's link in the open page, and editing that too", async ({ lab, page }) => {
  await page.goto(`${PAGE}#latch=7`);
  await expect(lab.field("Latch")).toHaveValue("7");
  await lab.plan.fill("; theirs");
  await lab.restoreDraft("my-own");
  await expect(lab.plan).toHaveValue(WORK);
});

test("a second tab, and then clearing what is stored", async ({ lab, page, context }) => {
  const other = await new Lab(await context.newPage()).open();
  await other.plan.fill("; in the other tab");
  await lab.plan.fill(`${WORK} (`);
  await lab.press("Open");
  await expect(page.locator("#drafts li code")).toHaveText([`${WORK} (`, "; in the other tab"]);
  await lab.press("Clear everything stored", "Press again to clear everything for good");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("full storage", async ({ lab, page }) => {
  await fillStorage(page);
  await lab.plan.fill(`${WORK} ; and much more`);
  await expect(page.getByText("Not saving drafts")).toBeVisible();
  await lab.choose("colony");
  await lab.restoreDraft("much more");
  await expect(lab.plan).toHaveValue(/much more/);
});

test("a plan too long to run, through a reload and through its scenario file", async ({ lab, page }) => {
  const huge = `; ${"long ".repeat(60_000)}`;
  await lab.plan.fill(huge);
  await expect(lab.problems).toContainText("limit of 256 kB");
  const file = await lab.work();
  await page.reload();
  await expect(lab.plan).toHaveValue(huge);
  await lab.choose("colony");
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "mine.toml", file);
  await expect(lab.plan).toHaveValue(huge);
});

test("a trap in the wasm module", async ({ lab, page, faults }) => {
  // The module reads the clock in mid-run, so an error there leaves it as a panic would.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      if (!new Error().stack.includes("wasm")) return now();
      performance.now = now;
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await expect(lab.notices).toContainText("has been restarted");
  await expect(lab.plan).toHaveValue(WORK);
  expect(await lab.runOut()).toBe(digestOf("#latch=40"));
  expect(faults.splice(0).join()).toContain("unreachable");
});

test("a trap while the page starts", async ({ lab, page, faults }) => {
  await page.addInitScript(() => {
    Object.defineProperty(history, "state", {
      configurable: true,
      get() {
        delete history.state;
        throw new WebAssembly.RuntimeError("unreachable");
      },
    });
  });
  await page.reload();
  await expect(lab.notices).toContainText("has been restarted");
  await expect(page.locator("#world-canvas")).toBeVisible();
  await lab.restoreDraft("my-own");
  await expect(lab.plan).toHaveValue(WORK);
  expect(faults.splice(0).join()).toContain("unreachable");
});

test("a later release reading a version-1 autosave", async ({ lab, page }) => {
  const { key, value, plan, latch, digest } = JSON.parse(
    readFileSync("tests/saved/v1.json", "utf8"),
  ).autosave;
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key, value]);
  await lab.restoreDraft("saved long ago");
  await expect(lab.plan).toHaveValue(plan);
  await expect(lab.field("Latch")).toHaveValue(latch);
  await lab.press("Pause");
  expect(await lab.runOut()).toBe(digest);
});

test("Back in the middle of typing, which must not rewrite the earlier entry", async ({ lab, page }) => {
  await lab.choose("colony");
  await lab.plan.evaluate((area) => {
    area.focus();
    document.execCommand("insertText", false, "; just typed");
    history.back();
  });
  await expect(lab.plan).toHaveValue(WORK);
  await page.reload();
  await expect(lab.plan).toHaveValue(WORK);
  await page.goForward();
  await expect(lab.plan).toHaveValue(/; just typed/);
});

test("a reload beside the results of an earlier scenario", async ({ lab, page }) => {
  await lab.choose("foraging");
  await lab.press("Experiments", "Start", "Play");
  await lab.choose("colony");
  await lab.plan.fill(WORK);
  await lab.press("Experiments");
  await expect(page).toHaveURL(/world=colony&plan\.ants/);
  await page.reload();
  await lab.press("Play");
  await expect(lab.plan).toHaveValue(WORK);
  await expect(lab.button("Spiders")).toBeVisible();
});

test("closing a challenge and coming back to it", async ({ lab, page }) => {
  for (const latch of ["100", "77"]) {
    await lab.press("Lessons");
    await page.getByRole("button", { name: /Tune the latch/ }).click();
    await expect(lab.field("Latch")).toHaveValue(latch);
    await lab.set("Latch", "77");
    await lab.press("Close the lesson");
  }
});

test("select all, paste and reload", async ({ lab, page }) => {
  await lab.plan.fill("; something else entirely");
  await page.reload();
  await lab.restoreDraft("my-own");
  await expect(lab.plan).toHaveValue(WORK);
});

test("drafts that begin alike are told apart", async ({ lab, page }) => {
  for (const last of ["; plan A", "; plan B"]) {
    await lab.open();
    await lab.plan.fill(`; one\n; two\n; three\n${last}`);
  }
  await lab.restoreDraft("plan A");
  await expect(lab.plan).toHaveValue(/plan A/);
  await lab.press("Open");
  await expect(page.locator("#drafts li", { hasText: "your work" })).toContainText("plan A");
});

test("Delete takes one draft however it is pressed, and can be undone", async ({ lab, page }) => {
  const count = () =>
    page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")).length);
  for (const words of ["second", "third"]) await (await lab.open()).comment(words);
  await lab.press("Open");
  await lab.button("Delete").first().dblclick();
  expect(await count()).toBe(2);
  await lab.button("Delete").first().focus();
  for (let repeat = 0; repeat < 6; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await lab.button("Clear everything stored").dblclick();
  expect(await count()).toBe(1);
  await lab.press("Close", "Open");
  for (const _ of [1, 2]) await lab.button("Undelete").first().click();
  expect(await count()).toBe(3);
});

test("clearing everything reaches the editor, the address, Back and other tabs", async ({
  lab,
  page,
  context,
}) => {
  const other = await new Lab(await context.newPage()).open();
  await other.comment("my-own too");
  await lab.choose("colony");
  await lab.comment("my-own again");
  await lab.press("Open", "Clear everything stored", "Press again to clear everything for good", "Close");
  for (const tab of [lab, other]) {
    await expect(tab.plan).not.toHaveValue(/my-own/);
    await expect(tab.page).toHaveURL(/#v=1&world=foraging&end$/);
    await expect(tab.button("Undo")).toBeDisabled();
  }
  await page.goBack();
  await expect(page).toHaveURL(/#v=1&world=foraging&end$/);
  await other.comment("new");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("my-own");
});

test("two tabs on one draft do not overwrite each other", async ({ lab, context }) => {
  const other = await new Lab(await context.newPage()).open("");
  await other.press("Restore it");
  const texts = [await other.comment("there"), await lab.comment("here"), await other.comment("there again")];
  await lab.page.reload();
  await expect(lab.plan).toHaveValue(texts[1]);
  const kept = await lab.recoverable();
  expect(texts.filter((text) => !kept.has(text))).toEqual([]);
});

test("a reload keeps what was typed after the storage filled up", async ({ lab, page }) => {
  await lab.open();
  await lab.comment("one");
  await fillStorage(page);
  const before = page.url();
  await lab.select("; one");
  await page.keyboard.insertText("; one, and a good deal more than there is room for");
  const text = await lab.plan.inputValue();
  await expect.poll(() => page.url()).not.toBe(before);
  await lab.press("Step");
  await page.reload();
  await expect(lab.plan).toHaveValue(text);
  await expect(page.locator("#not-saving")).toBeVisible();
});

test("settings that an edit in the past replaces stay a draft", async ({ lab }) => {
  await lab.open("#at=50");
  await lab.set("Latch", "77");
  await lab.press("Step back");
  await lab.set("Commitment", "0");
  await expect(lab.field("Latch")).toHaveValue("100");
  await lab.restoreDraft("latch=77");
  await expect(lab.field("Latch")).toHaveValue("77");
});

test("Undelete brings back what another tab wrote last", async ({ lab, context }) => {
  await lab.open();
  await lab.comment("one");
  const other = await new Lab(await context.newPage()).open();
  await other.press("Open");
  const last = await lab.comment("two");
  await lab.page.close();
  await other.button("Delete").first().click();
  await other.button("Undelete").press("Enter");
  await other.press("Close");
  expect(await other.recoverable()).toContain(last);
});

test("Undo in the past undoes the latest edit, and keeps the run up to it", async ({ lab }) => {
  await lab.open("#at=400");
  const original = await lab.plan.inputValue();
  await lab.plan.fill(original.replace("a_explore", "a_eat"));
  await lab.press("Step");
  await lab.field("Timeline").fill("10");
  await lab.press("Undo");
  await expect(lab.main).toHaveAttribute("data-tick", "400");
  await expect(lab.plan).toHaveValue(original);
});

test("the draft of a replaced future holds what ran, without the edit that replaced it", async ({ lab }) => {
  await lab.open("#at=400");
  const original = await lab.plan.inputValue();
  await lab.set("Latch", "55");
  await lab.field("Timeline").fill("10");
  await lab.plan.fill(original.replace("a_explore", "a_eat"));
  await lab.press("Step");
  await lab.restoreDraft("before an edit in the past");
  await expect(lab.field("Latch")).toHaveValue("55");
  await expect(lab.plan).toHaveValue(original);
});
