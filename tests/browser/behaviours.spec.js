import { writeFileSync } from "node:fs";
import { expect, test } from "../support/lab.js";
import { animat } from "../support/programs.js";

const FEAR = `setting fade = 0.02 in 0..0.1
var fear = 0

each tick:
    fear *= 1 - fade
    if chance(0.005):
        fear = 1

sense s_afraid "it is afraid" = fear > 0.5

action a_hide "hide" violet:
    pass

plot "Fear": fear
`;

async function write(lab, text) {
  await lab.tab("Behaviours");
  await lab.behaviours.fill(text);
}

async function addDrive(lab, drive) {
  await lab.tab("Plan");
  await lab.plan.fill((await lab.plan.inputValue()).replace("(drives", `(drives ${drive}`));
}

test("a fear that decays is plotted, used in the plan, swept and shared", async ({
  lab,
  page,
  elsewhere,
}, info) => {
  await lab.open("#ticks=1000&at=0");
  await write(lab, FEAR);
  await expect(lab.problems).toContainText("No problems");
  await addDrive(lab, "((hide (trigger ((s_afraid))) a_hide))");
  await lab.set("fade", "0.05");
  const digest = await lab.runOut();
  await expect(page.locator("#plots-column")).toContainText("Fear");
  await lab.tab("Tree");
  await expect(page.locator("#tree")).toContainText("it is afraid");
  await lab.tab("Time budget");
  await expect(page.locator("#budget")).toContainText("hide");

  const link = await lab.sharedLink();
  expect(JSON.parse(animat("run", link, "--format", "json")).digest).toBe(digest);
  const friend = await elsewhere(link);
  await friend.tab("Behaviours");
  await expect(friend.behaviours).toHaveValue(FEAR);
  await expect(friend.field("fade")).toHaveValue("0.05");

  await lab.press("Experiments");
  await lab.field("Vary").selectOption("foragers.own.fade");
  await lab.sweep("0.01, 0.1", "3");
  writeFileSync(info.outputPath("fear.toml"), await lab.work());
  const command = [
    "sweep",
    info.outputPath("fear.toml"),
    "--vary",
    "foragers.own.fade=0.01,0.1",
    "--trials",
    "3",
  ];
  expect(String(await lab.download("Download CSV"))).toBe(animat(...command, "--format", "csv"));
});

test("broken behaviours leave the last good ones running, and outlast a reload", async ({ lab, page }) => {
  await lab.open();
  await write(lab, FEAR);
  await lab.set("fade", "0.07");
  const broken = FEAR.replace("fear = 1", "faer = 1");
  await lab.behaviours.fill(broken);
  await expect(lab.problems).toContainText("the last good behaviours are still running");
  await page.reload();
  await lab.tab("Behaviours");
  await expect(lab.behaviours).toHaveValue(broken);
  await lab.press("Fix");
  await expect(lab.behaviours).toHaveValue(FEAR);
  await expect(lab.field("fade")).toHaveValue("0.07");
  await lab.press("Undo");
  await expect(lab.behaviours).toHaveValue(broken);
});

test("an unknown name in the plan is defined with a click, and typing goes on there", async ({
  lab,
  page,
}) => {
  await lab.open();
  await addDrive(lab, "((rest (trigger ((s_weary))) a_do_nothing))");
  await lab.press("Define it");
  await page.keyboard.type("tick > 2");
  await expect(lab.behaviours).toHaveValue("sense s_weary = tick > 2\n");
  await expect(lab.problems).toContainText("No problems");
});

test("the example and the recipes can each be added once", async ({ lab }) => {
  await lab.open();
  await lab.tab("Behaviours");
  await lab.press("Use this example", "Vocabulary", "A timer", "Vocabulary");
  await expect(lab.button("A timer")).toBeHidden();
  await lab.press("Close");
  await expect(lab.behaviours).toHaveValue(/tiredness[\s\S]*s_clock_runs/);
  await expect(lab.problems).toContainText("No problems");
});

test("typing indents as in Python, and completes the student's own names", async ({ lab, page }) => {
  await lab.open();
  await write(lab, "var hunger = 0\n");
  await page.keyboard.type("each tick:\nif s_food_level < 200:\nhung");
  await expect(
    page.getByRole("option", { name: /hunger/ }).and(page.locator("#completions *")),
  ).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" = 1\nelse:\nhunger = 0");
  await expect(lab.behaviours).toHaveValue(
    "var hunger = 0\neach tick:\n    if s_food_level < 200:\n        hunger = 1\n    else:\n        hunger = 0",
  );
});

test("a header's breakpoint pauses at its first line, and Why shows what the sense read", async ({
  lab,
  page,
}) => {
  await lab.open();
  await addDrive(lab, "((hide (trigger ((s_afraid))) a_hide))");
  await write(lab, FEAR);
  await lab.behaviours.evaluate((area) =>
    area.setSelectionRange(...Array(2).fill(area.value.indexOf("action"))),
  );
  await page.keyboard.press("F9");
  await lab.runOut();
  await expect(page.locator("#halt")).toContainText("line 12");
  await expect(page.locator("#inspector")).toContainText("s_afraid is true, as fear is 1");
});

test("a fault pauses the run, and brings its line into view", async ({ lab, page }) => {
  await lab.open();
  await write(lab, `var q[3] = 0\n${"\n".repeat(80)}each tick:\n    q[tick] = 1\n`);
  await page.locator("#editor").evaluate((editor) => editor.scrollTo(0, 0));
  await lab.runOut();
  expect(await lab.tick()).toBe(3);
  await expect(lab.problems).toContainText("Line 83Fault:");
  await expect(page.locator('#lines [data-number="83"]')).toBeInViewport();
});
