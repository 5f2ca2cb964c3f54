import { expect, test } from "../support/lab.js";
import { animat } from "../support/programs.js";

const finished = (page) =>
  expect(page.locator("#experiment-progress")).toContainText("Done.", { timeout: 90_000 });

test("the latching paper is reproduced, to the command line's bytes", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Experiments");
  await lab.field("Reproduce the latching paper").check();
  await lab.press("Start");
  await finished(page);
  const rows = page
    .getByRole("group", { name: /Table 1/ })
    .first()
    .getByRole("row");
  await expect(rows.nth(10).getByRole("cell")).toHaveText([
    "strict 100",
    "paper",
    "494",
    "498",
    "468",
    "2,037",
    "3,498",
    "0",
  ]);
  const total = Number((await rows.nth(11).getByRole("cell").nth(6).textContent()).replace(",", ""));
  expect(Math.abs(total / 3498 - 1)).toBeLessThan(0.03);
  expect(String(await lab.download("Download CSV"))).toBe(animat("reproduce", "foraging", "--format", "csv"));
});

test("a sweep gives the same bytes everywhere, reopens from its link, and exports its figure", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open("#seed=4&at=0");
  await lab.press("Experiments");
  await lab.field("Values").fill("0..100 step 50");
  await lab.field("And vary").selectOption("interruptions");
  await lab.field("Its values").fill("0, 3");
  await lab.press("Start");
  await finished(page);
  const command = [
    "sweep",
    "foraging",
    "--seed=4",
    "--vary=latch=0,50,100",
    "--vary=interruptions=0,3",
    "--format=csv",
  ];
  const csv = String(await lab.download("Download CSV"));
  expect(csv).toBe(animat(...command));
  expect(csv).toBe(animat(...command, "--threads=1"));
  expect(String(await lab.download("CSV of every trial"))).toBe(animat(...command, "--per-trial"));

  const link = await lab.sharedLink();
  const friend = await elsewhere(link);
  await finished(friend.page);
  expect(String(await friend.download("Download CSV"))).toBe(csv);
  expect(animat("sweep", link, "--format=csv")).toBe(csv);

  await lab.press("Export Free time by latch and interruptions");
  await expect(lab.field("Caption")).toHaveValue(
    /15 trials a condition, on seeds 4 to 18.*#v=2&world=foraging/,
  );
  expect(String(await lab.download("Save SVG"))).toContain("Free time by latch and interruptions");
  expect(String((await lab.download("Save PNG")).subarray(1, 4))).toBe("PNG");
  await lab.press("Close");
  await page.locator("#experiment-report canvas").click();
  await expect(lab.field("Latch")).toHaveValue("50");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Comparisons" })).toBeVisible();
});

test("Cancel keeps what is done, and bad input never starts", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Experiments");
  for (const [values, trials, message] of [
    ["9..1", "5", "backwards"],
    ["", "5", "empty"],
    ["1,2", "600000", "limit"],
  ]) {
    await lab.field("Values").fill(values);
    await lab.field("Trials in each condition").fill(trials);
    await lab.press("Start");
    await expect(page.locator("#experiment-error")).toContainText(message);
  }
  await lab.field("Trials in each condition").fill("400000");
  await lab.press("Start");
  await expect(page.getByRole("heading", { name: "Comparisons" })).toBeVisible();
  await lab.press("Play", "Run");
  await expect.poll(() => lab.tick()).toBeGreaterThan(50);
  await lab.press("Experiments", "Cancel");
  await expect(page.locator("#experiment-progress")).toContainText("Cancelled");
  const done = (await page.locator("#experiment-progress").textContent()).match(/[\d,]+/)[0].replace(",", "");
  expect(
    String(await lab.download("CSV of every trial"))
      .trim()
      .split("\n"),
  ).toHaveLength(Number(done) + 1);
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test("when a worker fails the page takes over its trials, to the same bytes", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Experiments");
  await lab.field("Values").fill("0, 100");
  await lab.field("Trials in each condition").fill("2000");
  await lab.press("Start");
  await expect.poll(() => page.workers()).not.toHaveLength(0);
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => self.reportError("out of memory");
  });
  await expect.poll(() => page.workers()).toHaveLength(0);
  await expect(page.locator("#experiment-progress")).not.toContainText("Done.");
  await finished(page);
  expect(String(await lab.download("Download CSV"))).toBe(
    animat("sweep", "foraging", "--vary=latch=0,100", "--trials=2000", "--format=csv"),
  );
});

test("the advisor tests its own bound, and A and B run in step", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("Advisor");
  await page.getByRole("listitem").filter({ hasText: "31.2" }).getByRole("button").click();
  await finished(page);
  await expect(page.locator("#experiment-report table").first()).toContainText(/255every.*300every/);

  await lab.press("Play", "Compare");
  await lab.tab("Settings");
  await lab.set("Latch", "10");
  await lab.runOut();
  await expect(page.locator("#differences")).toHaveText("latch: 100 in A, 10 in B");
  await expect(page.locator("#pinned-canvas")).toBeVisible();
  await expect(page.locator("#second-plot")).toContainText(/Groom213 \| −300AB/);
});

test("three factors give the same bytes everywhere, and the link keeps their places", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open();
  await lab.press("Experiments");
  await lab.field("And vary").selectOption("commitment");
  await lab.field("Its values").fill("0, 1");
  await lab.field("Factor 3").selectOption("interruptions");
  await lab.field("Values of factor 3").fill("0, 1, 3");
  await lab.sweep("50, 100", "4");
  const command =
    "sweep foraging --vary=latch=50,100 --vary=commitment=0,1 --vary=interruptions=0,1,3 --trials=4 --format=csv".split(
      " ",
    );
  for (const threads of [1, 2])
    expect(String(await lab.download("Download CSV"))).toBe(animat(...command, `--threads=${threads}`));
  const titles = ({ page }) => expect(page.locator("#experiment-report .plot strong"));
  await titles(lab).toHaveCount(3);

  await lab.field("Where interruptions goes").selectOption("axis");
  await lab.field("Sort").selectOption("highest");
  const swapped = [50, 100].map((latch) => `Free time by commitment and interruptions, with latch=${latch}`);
  await titles(lab).toHaveText(swapped);
  const friend = await elsewhere(await lab.sharedLink());
  await finished(friend.page);
  await titles(friend).toHaveText(swapped);
  await expect(friend.field("Values of factor 3")).toHaveValue("0, 1, 3");
  expect(String(await friend.download("Download CSV"))).toBe(animat(...command, "--sort=highest"));

  await lab.field("Show").selectOption("time");
  await titles(lab).toHaveCount(6);
  expect(String(await lab.download("Download CSV"))).toBe(animat(...command, "--over-time"));
  const workers = page.workers();
  await lab.sweep("20, 30", "4");
  expect(workers.length > 0 && page.workers().every((worker) => workers.includes(worker))).toBe(true);
});

test("a search can be stopped, repeats from its link, and is applied with a click", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open("#ticks=1500&at=0");
  await lab.press("Experiments");
  await lab.field("Search for the best settings").check();
  await lab.field("Range").fill("0..300");
  await lab.field("Require, on average").fill("dead <= 0");
  await lab.field("Trials in all").fill("60000");
  await lab.press("Start");
  await expect(page.locator("#experiment-report")).toContainText("Best so far");
  await lab.press("Stop");
  await expect(page.locator("#experiment-report")).toContainText("Only a finished search");
  await expect(lab.button("Apply the best")).toBeVisible();

  await lab.field("Trials in all").fill("600");
  await lab.press("Start");
  await finished(page);
  const [link, csv] = [await lab.sharedLink(), String(await lab.download("Download CSV"))];
  expect(animat("search", link, "--format=csv")).toBe(csv);
  const friend = await elsewhere(link);
  await finished(friend.page);
  expect(String(await friend.download("Download CSV"))).toBe(csv);
  await expect(friend.field("Require, on average")).toHaveValue("dead <= 0");
  await lab.press("Apply the best");
  await expect(lab.field("Latch")).toHaveValue(
    String(JSON.parse(animat("search", link, "--format=json")).best.latch),
  );
  await lab.press("Experiments");
  expect(animat("search", await lab.sharedLink(), "--format=csv")).toBe(csv);
});

test("raw data is the command line's, and too much is refused", async ({ lab, page }) => {
  await lab.open("#world=colony&ticks=300&at=40");
  await lab.set("Sight", "50");
  const [link, digest] = [await lab.sharedLink("This moment"), await lab.digest()];
  await lab.press("Save", "Save data");
  await lab.field("Number of seeds").fill("90000");
  await page.getByLabel("Trace:").check();
  await lab.press("Download");
  await expect(page.locator("#data-error")).toContainText(/about [\d,]+ rows/);
  await lab.field("Number of seeds").fill("3");
  const flags = ["run", link, "--ticks=300", "--trials=3", "--every=10"];
  expect(String(await lab.download("Download"))).toBe(animat(...flags, "--trace=-"));
  await lab.press("Save", "Save data");
  await page.getByLabel("Series:").check();
  expect(String(await lab.download("Download"))).toBe(animat(...flags, "--series=-"));
  expect(await lab.digest()).toBe(digest);
});
