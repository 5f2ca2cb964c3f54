// Hands in the world: by mouse, finger and keyboard.

import { expect, test } from "../support/lab.js";
import { animat, digestOf } from "../support/programs.js";

const run = (link) => JSON.parse(animat("run", link, "--format=json"));
/** The touches in a link, as the command line names them. */
const touchesIn = (link) =>
  Array.from(animat("run", link).matchAll(/by hand: ([^;(]+)/g), ([, it]) => it.trim());
const seek = async (lab, tick) => {
  await lab.field("Timeline").fill(String(tick));
  await expect(lab.main).toHaveAttribute("data-tick", String(tick));
  return lab.digest();
};

for (const [latch, commitment] of [
  ["strict", 1],
  ["flexible", 0],
]) {
  test(`a nearly full forager under a ${latch} latch has its food taken`, async ({
    lab,
    page,
    elsewhere,
  }) => {
    const start = `#agents=1&ticks=440&commitment=${commitment}&arrangement=set+forager+1+drink+to+400;remove+food+2`;
    await lab.open(`${start}&at=180&select=1`);
    const untouched = await lab.digest();
    expect(Number(await lab.field("Food level").inputValue())).toBeGreaterThan(280);
    await lab.drag([300, 150], [40, 420]);
    const touched = await lab.digest();
    expect(touched).not.toBe(untouched);
    await expect(page.locator("#second-plot .legend")).toContainText("touch");

    const last = await lab.runOut();
    const link = await lab.sharedLink("This moment");
    const [before, after] = [run(`${start}&at=180`), run(link)];
    const [steps, bites] = ["steps", "eat"].map((key) => after.metrics[key] - before.metrics[key]);
    if (commitment) expect([steps > 150, bites > 10]).toEqual([true, true]);
    else expect([steps, bites]).toEqual([0, 0]);

    expect(await seek(lab, 179)).toBe(digestOf(`${start}&at=179`));
    await expect(page.locator("#halt")).toContainText("before your touch at tick 180");
    expect([await seek(lab, 180), await seek(lab, 440)]).toEqual([touched, last]);
    expect([await (await elsewhere(link)).digest(), after.digest]).toEqual([last, last]);
    expect(touchesIn(link)).toHaveLength(1);

    await lab.press("Take back");
    await expect(lab.main).toHaveAttribute("data-digest", untouched);
  });
}

test("a long drag in a running world makes a short log", async ({ lab, page }) => {
  await lab.open("#ticks=100000");
  await expect(page.locator("#invitation")).toBeVisible();
  await page.mouse.move(...(await lab.pixel([300, 150])));
  await expect(page.locator("#world-canvas")).toHaveCSS("cursor", "grab");
  await page.mouse.down();
  const first = await lab.tick();
  for (let step = 0; step <= 200; step++) await page.mouse.move(...(await lab.pixel([300 + step, 100])));
  await expect.poll(() => lab.tick()).toBeGreaterThan(first + 50);
  await page.mouse.up();
  await lab.press("Pause");
  const link = await lab.sharedLink("This moment");
  expect(link.length).toBeLessThan(700);
  expect(digestOf(link)).toBe(await lab.digest());
  await expect(page.locator("#invitation")).toBeHidden();
  await lab.press("Take back");
  expect(await lab.digest()).toBe(digestOf(`#at=${await lab.tick()}`));
});

test("the world waits for a creature in hand, and goes on when it is put down", async ({ lab, page }) => {
  await lab.open("#agents=1&speed=0.1");
  await page.mouse.move(...(await lab.pixel([300, 300])));
  await page.mouse.down();
  await page.mouse.move(...(await lab.pixel([60, 60])), { steps: 5 });
  const held = await lab.tick();
  await page.waitForTimeout(300);
  expect(await lab.tick()).toBe(held);
  await page.mouse.up();
  await expect.poll(() => lab.tick()).toBeGreaterThan(held);
});

test("an arrangement survives Reset and a reload, and goes into files and trials", async ({ lab, page }) => {
  await lab.open();
  await lab.drag([150, 300], [100, 100]);
  await lab.button("Add food").dragTo(page.locator("#world-canvas"), { targetPosition: { x: 50, y: 400 } });
  await lab.press("Add forager", "Remove");
  const arranged = await lab.digest();
  await lab.press("Step", "Add water", "Reset");
  expect(await lab.digest()).toBe(arranged);
  expect(await lab.work()).toMatch(
    /move water 1 to \d+ \d+\nadd food at \d+ \d+\nadd forager.*\nremove added forager 1\n"/,
  );
  await page.reload();
  await expect(page.locator("#arranged")).toContainText("arranged by hand in 4 touches");
  expect(digestOf(page.url(), "--ticks=300")).not.toBe(digestOf("foraging", "--ticks=300"));
  await lab.press("Experiments");
  await expect(page.locator("#sweep-base")).toContainText("arranged by hand");

  await lab.press("Play", "Clear the arrangement");
  await expect(page).not.toHaveURL(/arrangement/);
  await lab.press("Bring it back");
  await expect(page).toHaveURL(/arrangement/);
});

test("Take back undoes whole gestures in turn, and never the arrangement of a run under way", async ({
  lab,
}) => {
  await lab.open("#arrangement=move+food+1+to+60+60&at=0");
  await expect(lab.button("Take back")).toBeHidden();
  const digests = [];
  for (const gesture of [
    () => lab.press("Add water"),
    () => lab.drag([60, 60], [500, 60]),
    () => lab.drag([500, 60], [9, 9]),
  ]) {
    digests.unshift(await lab.digest());
    await gesture();
  }
  await lab.press("Step");
  await expect(lab.button("Take back")).toBeHidden();
  await lab.press("Step back");
  for (const digest of digests) {
    await lab.press("Take back");
    expect(await lab.digest()).toBe(digest);
  }
});

test("the keyboard moves, interrupts, adds and removes, and sets a level", async ({ lab, page }) => {
  await lab.open("#at=100");
  await page.locator("#world-canvas").focus();
  for (const key of ["s", "Shift+ArrowLeft", "Shift+ArrowLeft", "s", "Delete", "3", "ArrowRight", "i"])
    await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toHaveText("Forager 1 is interrupted.");
  await lab.field("Groom level").press("Home");
  const link = await lab.sharedLink("This moment");
  expect(touchesIn(link)).toEqual([
    "move food 1 to 260 150",
    "remove food 2",
    expect.stringMatching(/^add water/),
    "interrupt forager 1",
    "set forager 1 groom to 0",
  ]);
  expect(digestOf(link)).toBe(await lab.digest());
});

test("in the colony a priority is dragged, and a touch lands on both boards", async ({ lab, page }) => {
  await lab.open("#world=colony&compare.g=0&at=20&select=1");
  await lab.field("Mate priority level").fill("0.9");
  await lab.press("Add spider");
  const link = await lab.sharedLink("This moment");
  const { digest, metrics, compare } = run(link);
  expect(digest).toBe(await lab.digest());
  expect(metrics.ant_mate_priority).toBeGreaterThan(0.5);
  expect(compare.metrics).toEqual(metrics);
  await expect(page.locator("#measures tr", { hasText: /^Spiders\d/ })).toContainText(
    `${metrics.spiders}${metrics.spiders}0`,
  );
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger drags a source, and scrolls the page from anywhere else", async ({ lab, page, context }) => {
    await lab.open("#at=10");
    const screen = await context.newCDPSession(page);
    const swipe = async (from, down) => {
      const [x, y] = await lab.pixel(from);
      const send = (type, touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await send("touchStart", [{ x, y }]);
      for (let step = 1; step <= 8; step++) await send("touchMove", [{ x, y: y + (down * step) / 8 }]);
      await send("touchEnd", []);
    };
    await swipe([300, 450], -60);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    expect(touchesIn(await lab.sharedLink("This moment"))).toEqual([
      expect.stringMatching(/^move food 2 to 300 3[34]/),
    ]);
    await swipe([40, 500], -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  });
});

// On a busy machine, Chromium may hide what is stored from one load of a page on disk.
test("a reload that finds nothing stored has even the last touch", async ({ lab, page }) => {
  await lab.open();
  await page.evaluate(() => {
    for (const adder of [0, 1, 2, 0]) document.querySelectorAll(".adder")[adder].click();
    localStorage.clear();
  });
  await page.reload();
  await expect(page.locator("#arranged")).toContainText("arranged by hand in 4 touches");
});
