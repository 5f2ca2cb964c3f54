import { readFileSync } from "node:fs";
import { expect, test } from "../support/lab.js";
import { animat, digestOf } from "../support/programs.js";

/** The manual's own example, as a student would copy it. */
const MANUAL = readFileSync("docs/worlds.md", "utf8");
const [FOXES, FOXES_PLAN] = ["world more", "text"].map(
  (tag) => MANUAL.split(`\`\`\`${tag}\n`)[1].split("```")[0],
);

async function rewrite(lab, change) {
  await lab.tab("World");
  const text = change(await lab.world.inputValue());
  await lab.world.fill(text);
  return text;
}

test("from New world to a predator with an inherited trait, an experiment and a link", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open();
  await lab.choose("new-world");
  const text = await rewrite(lab, (text) => `${text.replace("ticks 3000", "ticks 600")}\n${FOXES}`);
  await expect(lab.button("Add fox")).toBeVisible();
  await lab.tab("Plan");
  await lab.press("Foxes");
  await lab.plan.fill(FOXES_PLAN);
  await expect(lab.problems).toContainText("No problems");
  if (await lab.button("Pause").isVisible()) await lab.press("Pause");
  await lab.press("Reset");
  const digest = await lab.runOut();
  await expect(page.locator("#plots-column")).toContainText("Fox speed");

  const link = await lab.sharedLink();
  expect(digestOf(link)).toBe(digest);
  const friend = await elsewhere(link);
  await friend.tab("World");
  await expect(friend.world).toHaveValue(text);

  await lab.press("Experiments");
  await lab.field("Vary").selectOption("regrowth");
  await lab.sweep("0.002, 0.004", "3");
  await lab.field("Measure").selectOption("foxes.speed");
  const csv = animat("sweep", link, "--vary", "regrowth=0.002,0.004", "--trials", "3", "--format", "csv");
  expect(String(await lab.download("Download CSV"))).toBe(csv);
});

test("a broken world leaves the last good one running, and outlasts a reload", async ({ lab, page }) => {
  await lab.open("#world=meadow-fear&at=0");
  const plan = await lab.plan.inputValue();
  const broken = await rewrite(lab, (text) => text.replace("species rabbits", "specis rabbits"));
  await expect(lab.problems).toContainText("specis");
  await page.reload();
  await lab.tab("World");
  await expect(lab.world).toHaveValue(broken);
  await expect(lab.button("Add rabbit")).toBeVisible();
  await lab.press("Undo");
  await expect(lab.problems).toContainText("No problems");
  await lab.tab("Plan");
  await expect(lab.plan).toHaveValue(plan);
});

test("a species keeps its plan through an empty world, a new name and teams", async ({ lab }) => {
  await lab.open("#world=new-world&at=0");
  await lab.tab("Plan");
  const plan = await lab.comment("mine");
  const hasPlan = async (...species) => {
    await lab.tab("Plan");
    await lab.press(...species);
    await expect(lab.plan).toHaveValue(plan);
  };
  await rewrite(lab, () => "");
  await expect(lab.button("Add rabbit")).toBeHidden();
  await lab.press("Step", "Undo");
  await expect(lab.button("Add rabbit")).toBeVisible();
  await hasPlan();
  await rewrite(lab, (text) => text.replaceAll("rabbits", "hares"));
  await expect(lab.button("Add hare")).toBeVisible();
  await hasPlan();
  await rewrite(lab, (text) =>
    text.replace("    start 30", "    teams reds orange, blues blue\n    start 30"),
  );
  await expect(lab.button("Add red")).toBeVisible();
  await hasPlan("Reds");
  await hasPlan("Blues");
});

test("a painted field is in the link, and one press takes a stroke back", async ({ lab }) => {
  await lab.open("#world=trails&at=40");
  const before = await lab.digest();
  await lab.page.locator("#brushes button").first().click();
  await lab.drag([100, 100], [400, 150]);
  await expect(lab.main).not.toHaveAttribute("data-digest", before);
  expect(digestOf(await lab.sharedLink("This moment"))).toBe(await lab.digest());
  await lab.press("Take back");
  await expect(lab.main).toHaveAttribute("data-digest", before);
});

test("a study explains its rules, and offers a world to change", async ({ lab, page }) => {
  await lab.open();
  await lab.tab("World");
  await page.locator("#sketch").getByRole("button", { name: /copy/ }).click();
  await expect(lab.world).toHaveValue(/species rabbits:/);
});

test("a stranger's world ends by name, and its words stay text", async ({ lab, page }) => {
  await lab.open("#world=blank&at=0");
  const kind = (body) => `world "<img src=x>"\nspecies a:\n    start 3000\n    each tick:\n${body}\n`;
  for (const [body, ending] of [
    ["        spawn a", /50,000/],
    ["        for b in a:\n            for c in a:\n                forward(0)", /line \d/],
  ]) {
    await rewrite(lab, () => kind(body));
    await expect(lab.button("Add a")).toBeVisible();
    await lab.press("Reset");
    await lab.runOut();
    await expect(page.locator("#halt")).toContainText(ending);
  }
  await expect(page.locator("#preset-title")).toContainText("<img src=x>");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
