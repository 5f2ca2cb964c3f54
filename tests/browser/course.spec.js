import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "../support/lab.js";
import { animat, PAGE_FILE } from "../support/programs.js";

test("a lesson asks for a prediction, sets up its scenario, explains, and is remembered", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.press("Lessons");
  await page.getByRole("button", { name: /The latch/ }).click();
  await expect(lab.button("Next")).toBeDisabled();
  await lab.field("No, none at all.").check();
  await lab.press("Next", "Latch 50");
  await expect(lab.field("Latch")).toHaveValue("50");
  await expect(page.locator("#world-canvas")).toBeInViewport({ ratio: 0.99 });
  await page.reload();
  await lab.press("Next");
  await expect(page.getByText("You predicted it")).toBeVisible();
  await lab.press("Lessons");
  await expect(page.getByRole("button", { name: /The latch/ })).toContainText("done");
});

test("a challenge is checked, debugged, solved and handed in", async ({ lab, page }) => {
  await lab.open("#lesson=tune-the-latch&interruptions=0");
  await expect(lab.field("Interruptions")).toBeDisabled();
  await expect(lab.plan).not.toBeEditable();
  await lab.press("Check");
  await expect(page.locator("#lesson")).toContainText(
    /Score: 0%.*sets its own interruptions, so yours did not count/,
  );
  await lab.button("Watch a failing seed").first().click();
  await expect(lab.field("Interruptions")).toHaveValue("5");
  await expect(page.locator("#creature-name")).toHaveText("Forager 1");
  await lab.press("Back to my work");
  await lab.set("Latch", "200");
  await lab.set("Commitment", "0");
  await lab.press("Check");
  await expect(page.locator("#lesson")).toContainText("Score: 100%");
  writeFileSync(test.info().outputPath("class.csv"), `Ann,${await lab.sharedLink()}`);
  expect(
    JSON.parse(animat("grade", "tune-the-latch", test.info().outputPath("class.csv"), "--format=json"))[0]
      .score,
  ).toBe(100);
});

test("an instructor's lesson shows its mistakes, then travels as a link", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open();
  await lab.press("Open");
  await lab.chooseFile(
    "Choose a file",
    "mine.md",
    "+++\ntitle = '<i>Mine</i>'\n[scenario]\nlacth = 5\n+++\n<script>1</script>\n\n**Hello**",
  );
  await expect(page.locator("#author-status")).toContainText("Did you mean latch?");
  await lab
    .field("Lesson file")
    .fill((await lab.field("Lesson file").inputValue()).replace("lacth", "latch"));
  await lab.press("Try it");
  const student = await elsewhere(await lab.sharedLink());
  await expect(student.scope.locator("#lesson")).toContainText("<i>Mine</i>");
  await expect(student.scope.locator("#lesson-body")).toHaveText("<script>1</script> Hello");
  await expect(student.field("Latch")).toHaveValue("5");
});

test("a class of 200 gets the same CSV in the page and on the command line", async ({ lab, page }) => {
  const rows = Array.from({ length: 200 }, (_, index) => {
    const link = `https://example.edu/lab/#v=1&world=foraging&latch=${40 + 10 * (index % 7)}&commitment=${(index % 3) / 2}&end`;
    return `${index === 7 ? "=1+1" : `Zoë ${index}`};${[link.slice(0, -9), ""][index % 25] ?? link}`;
  });
  const file = Buffer.from(`\ufeffLab 2\r\n\r\nName;Link\r\n${rows.join("\r\n")}\r\n`, "utf16le");
  writeFileSync(test.info().outputPath("class.csv"), file);

  await lab.open();
  await lab.press("Lessons");
  await lab.tab("Mark a class");
  await lab.field("Challenge").selectOption("tune-the-latch");
  await lab.chooseFile("Open a file", "class.csv", file);
  await expect(lab.field("Submissions")).toHaveValue(/Zoë 199/);
  await lab.field("First seed").fill("77");
  await lab.press("Mark");
  await expect(page.locator("#marking-progress")).toContainText("Done.", { timeout: 90_000 });
  await expect(page.locator("#marking-report")).toContainText(
    "200 submissions, of which 16 cannot be marked",
  );
  const csv = String(await lab.download("Download CSV"));
  expect(csv).toBe(
    animat("grade", "tune-the-latch", test.info().outputPath("class.csv"), "--seed=77", "--format=csv"),
  );
  expect(csv).toContain(",'=1+1,");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Zoë");
});

test("the page holds the lessons, but no model answer and no path of its builder", () => {
  const wasm = String(
    gunzipSync(Buffer.from(readFileSync(PAGE_FILE, "utf8").match(/id="wasm">([^<]+)/)[1], "base64")),
  );
  const folder = "tests/lab/tests/lab/answers";
  const answers = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8").trim());
  expect(wasm).toContain("Build your own latch");
  for (const secret of [
    "a_forget_thirsty",
    "(s_kin_in_sight 8 >)",
    "(s_kin_in_sight 14 >)",
    ...answers,
    process.cwd(),
  ]) {
    expect(wasm.includes(secret), secret).toBe(false);
  }
});
