import { expect, test } from "../support/lab.js";
import { digestOf, linkWithPlan } from "../support/programs.js";

test("it opens alive, with world, plan, settings and both plots in view", async ({ lab, page }) => {
  await lab.open("");
  await expect.poll(() => lab.tick()).toBeGreaterThan(20);
  await expect(lab.main).not.toHaveAttribute("data-digest");
  for (const id of ["world-canvas", "editor", "main-settings", "first-plot", "second-plot", "run"]) {
    await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.99 });
  }
  expect(page.url()).toMatch(/#v=1&world=foraging&end$/);
});

test("deleting the eat drive starves everyone, and the link carries the plan", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open("#at=300");
  await lab.retype("(eat (trigger ((s_wants_food))) eating)", "");
  await expect(lab.problems).toContainText("never used");
  expect(await lab.tick()).toBe(300);
  await lab.runOut();

  // The line starts near the top of the plot, and ends at the bottom.
  const heights = await page.locator("#first-plot canvas").evaluate((canvas) =>
    [0.25, 0.85].map((share) => {
      const { data } = canvas.getContext("2d").getImageData(canvas.width * share, 0, 1, canvas.height);
      const isViolet = (red, at) => at % 4 === 0 && data[at + 2] > red + 50 && data[at + 3] > 200;
      const row = data.findIndex(isViolet) / 4;
      return 1 - row / canvas.height;
    }),
  );
  expect(heights[0]).toBeGreaterThan(0.7);
  expect(heights[1]).toBeLessThan(0.3);
  await expect(page.locator("#world-summary")).toContainText("Alive 0");

  const friend = await elsewhere(page.url());
  await expect(friend.plan).toHaveValue(await lab.plan.inputValue());
  await lab.press("Share");
  await expect(page.locator("#share-note")).toContainText("edited on the way");
});

for (const world of ["foraging", "colony"]) {
  test(`the ${world} digest at tick 5000 is the command line's`, async ({ lab }) => {
    await lab.open(`#world=${world}&ticks=5000&at=0`);
    expect(await lab.runOut()).toBe(digestOf(world, "--ticks", "5000"));
    expect(await lab.tick()).toBe(5000);
    await lab.press("Run");
    await expect.poll(() => lab.tick()).toBeGreaterThan(5000);
  });
}

test("a broken plan is kept and underlined while the last good one runs", async ({
  lab,
  page,
  elsewhere,
}) => {
  await lab.open();
  await lab.retype("a_explore))))", "a_explore)))");
  await expect(lab.problems).toContainText("last good plan is still running");
  await expect(lab.problems).toContainText("Line 14");
  await expect(page.locator(".is-error")).toHaveText("a_explore");
  expect(await lab.runOut()).toBe(digestOf("foraging"));
  await expect((await elsewhere(await lab.sharedLink())).plan).toHaveValue(await lab.plan.inputValue());
});

test("settings apply live, restart where they must, and refuse bad values", async ({ lab, page }) => {
  await lab.open("#at=100");
  await lab.set("Commitment", "0,5");
  await expect(page).toHaveURL(/commitment=0\.5/);
  expect(await lab.tick()).toBe(100);
  await lab.set("Latch", "Infinity");
  await expect(page.locator('[data-key="latch"]')).toContainText("must be a number from 0 to 10000");
  await lab.tab("More settings");
  await lab.set("Foragers", "9");
  await expect(lab.notices).toContainText("restarted");
  await lab.press("Step");
  expect(await lab.digest()).toBe(digestOf("#commitment=0.5&agents=9&at=1"));
});

test("each species has its own plan, and a run that ends says why", async ({ lab, page }) => {
  await lab.open("#world=colony&at=0");
  await lab.retype("a_seek_fight", "a_seek_mate");
  await lab.press("Spiders");
  await expect(lab.plan).toHaveValue(/a_seek_fight/);
  const digest = await lab.runOut();
  await expect(page.locator("#halt")).toContainText("ten times the founders");
  expect(page.url()).toMatch(/plan\.ants=[^&]+&end/);
  expect(digest).toBe(digestOf(page.url()));
});

test("the swarm animates, takes typing, and refuses a huge sight", async ({ lab, page }) => {
  await lab.open("");
  await lab.choose("colony-swarm");
  await expect.poll(() => lab.tick()).toBeGreaterThan(10);
  await lab.retype("; A trip", "; One trip");
  await lab.set("Sight", "500");
  await expect(page.locator('[data-key="sight"]')).toContainText("crowding limit");
  const tick = await lab.tick();
  await expect.poll(() => lab.tick()).toBeGreaterThan(tick);
  await expect(lab.plan).toHaveValue(/^; One trip/);
});

test("a link to a far tick can be stopped", async ({ lab }) => {
  await lab.open("#world=colony-swarm&at=10000000");
  await lab.press("Pause");
  await lab.digest();
  expect(await lab.tick()).toBeLessThan(10000);
});

test("a paused page asks for no frames or timers", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.calls = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const real = window[name];
      window[name] = (...args) => ++window.calls && real(...args);
    }
  });
  await lab.open(`${linkWithPlan("((SDC l (drives ((d a_explore)))))", "foraging")}&at=500`);
  await lab.digest();
  await expect(async () => {
    const calls = await page.evaluate(() => window.calls);
    await page.waitForTimeout(1000);
    expect(await page.evaluate(() => window.calls)).toBe(calls);
  }).toPass({ timeout: 30_000 });
});
