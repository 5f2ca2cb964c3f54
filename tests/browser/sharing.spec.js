import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "../support/lab.js";
import { animat, digestOf, linkWithPlan, PAGE_FILE } from "../support/programs.js";

const PLAN = "; Zoë's\n((SDC l (drives ((d a_explore)))))\n";

test("files open as Notepad saves them, by the dialog or by dropping", async ({ lab, page }) => {
  await lab.open();
  const windows = `\ufeff${PLAN.replaceAll("\n", "\r\n")}`;
  for (const bytes of [
    Buffer.from(windows),
    Buffer.from(windows.slice(1), "latin1"),
    Buffer.from(windows, "utf16le"),
    Buffer.from(windows, "utf16le").swap16(),
  ]) {
    await lab.plan.fill("");
    await lab.press("Open");
    await lab.chooseFile("Choose a file", "mine.lap", bytes);
    await expect(lab.plan).toHaveValue(PLAN);
  }
  await lab.press("Open");
  await lab.chooseFile("Choose a file", "robot.lap", "// A robot\nPLAN R C\n");
  await expect(page.locator("#open-error")).toContainText("a plan for the Instinct planner");
  await lab.chooseFile("Choose a file", "bad.toml", "lacth = 3");
  await expect(page.locator("#open-error")).toContainText("Did you mean latch?");
  await lab.press("Close");
  await expect(lab.plan).toHaveValue(PLAN);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["world = 'colony'\r\ng = 0.05"], "s.toml"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(lab.field("Learning rate")).toHaveValue("0.05");
});

test("a saved plan, scenario and page each open on what was saved", async ({ lab, elsewhere }) => {
  const link = linkWithPlan(PLAN, "foraging", "--set=latch=33", "--seed=9");
  await lab.open(link);
  const save = async (button, name) => {
    await lab.press("Save");
    writeFileSync(test.info().outputPath(name), await lab.download(button));
    return test.info().outputPath(name);
  };
  expect(readFileSync(await save("Save .lap file", "p.lap"), "utf8")).toBe(PLAN);
  expect(animat("link", await save("Save scenario", "s.toml")).trim()).toBe(link);
  const copy = await elsewhere(pathToFileURL(await save("Save as page", "page.html")).href);
  await expect(copy.plan).toHaveValue(PLAN);
  expect(await copy.sharedLink()).toBe(link);
});

test("a damaged link says so and is not rewritten, and a pasted one opens", async ({ lab, page }) => {
  await lab.open("#v=1&world=foraging&seed=3&latch=5");
  await expect(lab.notices).toContainText("cut short");
  await expect(lab.field("Seed")).toHaveValue("3");
  await expect(lab.field("Latch")).toHaveValue("100");
  await lab.press("Lessons", "Play");
  expect(page.url()).toMatch(/latch=5$/);
  await lab.open("?colour=red&latch=20");
  await expect(lab.notices).toContainText("no setting colour");
  await lab.press("Open");
  await lab.field("Or paste a link").fill("https://other.example/a.html#v=1&amp;LATCH=7,5&amp;end.");
  await lab.press("Open the link");
  await expect(lab.field("Latch")).toHaveValue("7.5");
});

test("Share copies the link, without a local path or a host's query", async ({
  lab,
  page,
  context,
  site,
}) => {
  await lab.open("#latch=5");
  expect(await lab.sharedLink()).toBe("#v=1&world=foraging&latch=5&end");
  await lab.press("Share");
  await lab.field("Address for links").fill("example.edu/lab/");
  await expect(lab.field("Link")).toHaveValue("https://example.edu/lab/#v=1&world=foraging&latch=5&end");
  await lab.press("QR code");
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open(`${site.url}/index.html?token=secret#latch=5`);
  await lab.press("Share");
  await expect(page.locator("#share-status")).toHaveText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `${site.url}/index.html#v=1&world=foraging&latch=5&end`,
  );
});

test("the embed snippet works in a sandbox, leaves focus alone and rests off screen", async ({
  lab,
  page,
  site,
}) => {
  await lab.open(`${site.url}/index.html#latch=60`);
  await lab.press("Share", "Embed");
  await page.locator("#share-panels").getByLabel("plots").uncheck();
  const snippet = (await lab.field("Link").inputValue()).replace(" allow-downloads", "");
  site.html = `<input autofocus>${snippet}<div style="height: 5000px"></div>`;
  await page.goto(`${site.url}/course`);
  const framed = new Lab(page, page.frameLocator("iframe"));
  await expect.poll(() => framed.tick()).toBeGreaterThan(10);
  await expect(page.locator("input")).toBeFocused();
  await expect(framed.scope.locator("#first-plot")).toBeHidden();
  await expect(framed.field("Latch")).toHaveValue("60");

  await page.evaluate(() => scrollTo(0, 3000));
  await expect(async () => {
    const tick = await framed.tick();
    await page.waitForTimeout(500);
    expect([await framed.tick(), await page.evaluate(() => scrollY)]).toEqual([tick, 3000]);
  }).toPass({ timeout: 30_000 });

  await framed.plan.fill(PLAN);
  await expect(framed.scope.getByText("Not saving drafts")).toBeVisible();
  await framed.press("Save", "Save .lap file");
  await expect(framed.field("Text to copy")).toHaveValue(PLAN);
  await framed.press("Close", "Share");
  await expect(framed.scope.locator("#share-status")).toContainText("clipboard is blocked");
});

test("it works in a sandboxed srcdoc frame, experiments included", async ({ page, site }) => {
  const source = readFileSync(PAGE_FILE, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  site.html = `<iframe sandbox="allow-scripts" width="1300" height="640" srcdoc="${source}"></iframe>`;
  await page.goto(`${site.url}/course`);
  const lab = new Lab(page, page.frameLocator("iframe"));
  await lab.choose("foraging-flexible");
  await lab.press("Pause");
  expect(await lab.runOut()).toBe(digestOf("foraging-flexible"));
  expect(await lab.sharedLink()).toBe(animat("link", "foraging-flexible").trim());
  await lab.press("Experiments", "Start");
  await expect(lab.scope.locator("#experiment-progress")).toContainText("Done.");
});

test("HTML in a plan, a label and a title stays text, and the policy blocks requests", async ({
  lab,
  page,
  site,
  faults,
}) => {
  const html = `</textarea></script><img src=x onerror="document.title='hacked'"><b id=injected>`;
  const plan = `; ${html}\n((SDC l (drives ((d a_explore "${html.replaceAll('"', "'")}")))))`;
  await lab.open(linkWithPlan(plan, "foraging", `--set=title=${html}`));
  await expect(page.locator("#brief-text")).toContainText(html);
  await lab.press("Save");
  writeFileSync(test.info().outputPath("page.html"), await lab.download("Save as page"));
  await lab.open(pathToFileURL(test.info().outputPath("page.html")).href);
  await expect(lab.plan).toHaveValue(plan);

  await lab.press("Experiments");
  await lab.field("Vary").selectOption("plan");
  await lab.press("Add the default");
  await lab.chooseFile("Add a file", "<b id=injected>.lap", plan);
  await expect(page.locator("#sweep-factors li")).toHaveCount(2);
  await lab.press("Start");
  await expect(page.locator("#experiment-progress")).toContainText("Done.");
  await lab.press("Export Free time by plan");
  expect(String(await lab.download("Save SVG"))).toContain("&lt;b id=injected&gt;.lap");
  await lab.press("Close", "Play");
  await lab.plan.fill(`((SDC l (drives ((${html} a_explore)))))`);
  await expect(lab.problems).toContainText("cannot stand in a plan");
  await expect(page.locator("#injected, img")).toHaveCount(0);
  await expect(page).toHaveTitle(`${html} · Animat Lab`);

  expect(
    await page.evaluate(
      (url) =>
        fetch(url, { mode: "no-cors" }).then(
          () => "sent",
          () => "blocked",
        ),
      site.url,
    ),
  ).toBe("blocked");
  expect(faults.splice(0).filter((fault) => !fault.startsWith(site.url))).toEqual([]);
});
