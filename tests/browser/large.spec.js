// Large inputs are taken a part at a time, and none of them is lost on the way.

import { listOf, longPlan } from "../bench/inputs.js";
import { expect, test } from "../support/lab.js";
import { animat, pack } from "../support/programs.js";

const BARS_WORKERS = { "Content-Security-Policy": "worker-src 'none'" };

for (const [where, headers] of Object.entries({
  "in a worker": {},
  "where workers are barred": BARS_WORKERS,
})) {
  test(`a list too long to edit is marked whole, ${where}`, async ({ lab, page, site }) => {
    site.headers = headers;
    await lab.open(`${site.url}/#at=0`);
    await lab.press("Lessons");
    await lab.tab("Mark a class");
    await lab.field("Challenge").selectOption("tune-the-latch");
    const rows = listOf(320, (index) => `S${index},${"words ".repeat(200)},#latch=10`);
    await lab.chooseFile("Open a file", "class.csv", `Name,Essay,Link\n${rows.join("\n")}`);
    await expect(page.locator("#marking")).toContainText("too long to edit here");
    await lab.press("Mark");
    expect(String(await lab.download("Download CSV"))).toContain("S319");
    await lab.press("Later rows", "Later rows", "Later rows");
    await expect(page.getByRole("group", { name: "Table: Marks" })).toContainText("S319");
    await lab.press("Clear it");
    await expect(lab.field("Submissions")).toBeEditable();
    await expect(page.locator("#marking-report")).toContainText("Marks will appear here");
  });
}

test("a CSV of several parts has the command line's bytes", async ({ lab }) => {
  await lab.open("#ticks=20&at=0");
  await lab.sweep("0, 50, 100", "7000");
  expect(String(await lab.download("CSV of every trial"))).toBe(
    animat("sweep", "#ticks=20", "--vary=latch=0,50,100", "--trials=7000", "--per-trial", "--format=csv"),
  );
});

test("a long plan's tree comes in parts, and its last line is under the textarea's", async ({
  lab,
  page,
}) => {
  await lab.open(
    `#plan=${pack(longPlan(600).replace("(C c-3\n", `; ${"a long comment ".repeat(40)}\n$&`))}&at=0`,
  );
  const gap = () => lab.plan.evaluate((area) => area.scrollHeight - area.clientHeight);
  const height = () => page.locator("#lines").evaluate((lines) => lines.offsetHeight);
  const before = await height();
  await page.locator(".line", { hasText: "a long comment" }).scrollIntoViewIfNeeded();
  await expect(page.locator(".is-comment", { hasText: "a long comment" })).toBeVisible();
  expect([await height(), await gap()]).toEqual([before, 0]);
  await lab.tab("Tree");
  await expect(page.locator("#tree")).not.toContainText("drive-99");
  await lab.press("Show more of the plan");
  await expect(page.locator("#tree")).toContainText("drive-99");
});

test("a text far past the limit is refused, and the one before goes on being saved", async ({
  lab,
  page,
}) => {
  await lab.open();
  const mine = await lab.comment("mine");
  await lab.plan.fill(`; ${"x".repeat(600 * 1024)}`);
  await expect(lab.notices).toContainText("601 kB. The editor holds up to 512 kB");
  await expect(lab.plan).toHaveValue(mine);
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "huge.lap", "(".repeat(6_000_000));
  await expect(page.locator("#open-error")).toContainText("holds up to 512 kB");
  await lab.press("Close");
  await expect(page.locator("#not-saving")).toBeHidden();
});

test("a long plan keeps its place through Compare and other tabs", async ({ lab, page }) => {
  await lab.open(`#plan=${pack(longPlan(1100))}&at=0`);
  const line = page.locator(".line", { hasText: "(C c-150" });
  await line.scrollIntoViewIfNeeded();
  await expect(line).toHaveAttribute("data-number");
  await lab.press("Compare");
  await expect(line).toBeInViewport();
  for (const tab of ["Behaviours", "Tree", "Plan"]) await lab.tab(tab);
  await expect(line).toBeInViewport();
});
