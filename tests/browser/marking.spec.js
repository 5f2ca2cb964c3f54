// Marking a class in the page.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "../support/lab.js";
import { animat } from "../support/programs.js";

async function openMarking(lab, link) {
  await lab.open(link);
  await lab.press("Lessons");
  await lab.tab("Mark a class");
}

async function mark(lab, name) {
  await lab.field("Submissions").fill("");
  await lab.chooseFile("Open a file", name, readFileSync(`tests/cases/${name}`));
  await expect(lab.field("Submissions")).not.toHaveValue("");
  await lab.press("Mark");
}

test("every case gives the same CSV as the command line", async ({ lab, page }) => {
  await openMarking(lab);
  await lab.field("Challenge").selectOption("tune-the-latch");
  for (const name of readdirSync("tests/cases").filter((name) => !/README|grid|stray/.test(name))) {
    await mark(lab, name);
    const csv = String(await lab.download("Download CSV"));
    expect(csv, name).toBe(animat("grade", "tune-the-latch", `tests/cases/${name}`, "--format=csv"));
  }
  await mark(lab, "class-stray-quotes.csv");
  await expect(page.locator("#marking-error")).toContainText("On line 2, the quote before see above");
});

test("files are read and marked however often the browser collects its garbage", async ({ lab, page }) => {
  await openMarking(lab);
  await lab.field("Challenge").selectOption("tune-the-latch");
  const devtools = await page.context().newCDPSession(page);
  let isOver = false;
  const collecting = (async () => {
    while (!isOver) await devtools.send("HeapProfiler.collectGarbage");
  })();
  for (const name of ["class.xlsx", "class.xlsx", "class-1252.csv"]) {
    await mark(lab, name);
    await expect(page.locator("#marking-progress")).toContainText("Done.");
  }
  isOver = true;
  await collecting;
});

for (const width of [1366, 390]) {
  test(`a worksheet comes back filled in, with notes and Watch in view at ${width} px`, async ({
    lab,
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await openMarking(lab, `${site.url}/lab.html?embed=1`);
    await lab.field("Challenge").selectOption("tune-the-latch");
    await mark(lab, "moodle-worksheet-br.csv");
    expect(String(await lab.download("Download gradebook"))).toContain(
      "Submitted for grading -  - ,100,100.00,Yes",
    );
    expect(String(await lab.download("Download CSV"))).toContain(`${site.url}/lab.html#v=1&world=foraging`);
    const [table, watch] = [page.getByRole("group", { name: "Table: Marks" }), lab.button("Watch").first()];
    const [frame, button] = [await table.boundingBox(), await watch.boundingBox()];
    expect(button.x + button.width).toBeLessThanOrEqual(frame.x + frame.width);
  });
}

test("an instructor's own challenge is handed in, named in the marks, and never chosen for them", async ({
  lab,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const lesson = readFileSync("library/lessons/template.md", "utf8").replace("My lesson", "Week 3");
  await lab.open();
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "week-3.md", lesson);
  await page.getByRole("radio").first().check();
  await lab.press("Next", "Next");
  await lab.set("Latch", "100");
  await lab.press("Copy link to hand in");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await openMarking(lab);
  await lab.field("Submissions").fill(`Ann,${link}`);
  await lab.press("Mark");
  await expect(page.locator("#marking-error")).toContainText("Choose the challenge");
  await lab.field("Challenge").selectOption("tune-the-latch");
  await lab.press("Mark");
  await expect(page.locator("#marking-report")).toContainText("made in another lesson: “Week 3”");
  await lab.chooseFile("Use your own lesson file", "week-3.md", lesson);
  await expect(lab.field("Challenge")).not.toHaveValue("tune-the-latch");
  await lab.press("Mark");
  await expect(page.locator("#marking-report")).toContainText(/Marked against Week 3 \(edition.*Ann100/s);
});

test("a marginal mark is marginal to the student too", async ({ lab, page }) => {
  await lab.open("#lesson=tune-the-latch&latch=165&commitment=0");
  await lab.press("Check");
  await expect(page.locator("#lesson")).toContainText("This mark is marginal");
  await expect(page.locator("#lesson .badge", { hasText: "marginal" })).toHaveCount(1);
});

test("a saved page can itself read files, and opens through Open, as a caption does", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open("#latch=35&at=10");
  await lab.press("Export Satiation");
  const caption = await lab.field("Caption").inputValue();
  await lab.press("Close", "Save");
  const [saved, path] = [await lab.download("Save as page"), test.info().outputPath("saved.html")];
  writeFileSync(path, saved);
  const copy = await elsewhere(`file://${path}`);
  await copy.set("Latch", "5");
  await copy.press("Open");
  await copy.chooseFile("Choose a file", "saved.html", saved);
  await expect(copy.field("Latch")).toHaveValue("35");

  await lab.open("#at=0");
  await lab.press("Open");
  await page.locator("#open-text").fill(caption);
  await lab.press("Open the link");
  await expect(lab.field("Latch")).toHaveValue("35");
});
