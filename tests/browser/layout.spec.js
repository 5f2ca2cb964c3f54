// The page on a laptop, a projector, a phone and paper.

import { expect, test } from "../support/lab.js";

const widthOf = async (page, selector) => (await page.locator(selector).boundingBox()).width;
async function expectInView(page, ...ids) {
  for (const id of ids) await expect(page.locator(`#${id}`), id).toBeInViewport({ ratio: 0.98 });
}

for (const [width, height, free, beside] of [
  [1366, 660, 500, 440],
  [1536, 800, 600, 600],
  [1920, 1080, 600, 600],
]) {
  test(`at ${width} × ${height} the world is at least ${free} px, and ${beside} px beside a lesson`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    for (const [link, least] of [
      ["#at=9&select=1", free],
      ["#world=colony&at=9", free],
      ["#lesson=the-latch", beside],
    ]) {
      await lab.open(link);
      expect(await widthOf(page, "#world-canvas"), link).toBeGreaterThanOrEqual(least);
      await expectInView(
        page,
        "world-canvas",
        "transport",
        "editor",
        "main-settings",
        "first-plot",
        "second-plot",
      );
    }
  });
}

test("panes are dragged wider, and the editor can take most of the window", async ({ lab, page }) => {
  await lab.open();
  const [before, edge] = [
    await widthOf(page, "#plots-column"),
    await lab.field("Width of the plots").boundingBox(),
  ];
  await page.mouse.move(edge.x + 4, 300);
  await page.mouse.down();
  await page.mouse.move(edge.x - 96, 300, { steps: 4 });
  await page.mouse.up();
  expect(Math.abs((await widthOf(page, "#plots-column")) - before - 100)).toBeLessThan(4);
  await lab.press("Wide editor");
  expect(await widthOf(page, "#editor")).toBeGreaterThan(0.65 * 1366);
  await expectInView(page, "world-canvas", "run");
});

test("the first screen shows no drive as starved, and offers plain English", async ({ lab, page }) => {
  for (const tick of [5, 600, 1500]) {
    await lab.open(`#at=${tick}`);
    await lab.digest();
    await expect(page.locator(".starved")).toHaveCount(0);
  }
  await lab.press("read the plan in plain English");
  await expect(page.locator("#tree")).toContainText("when it wants food");
  await lab.open("#latch=0&at=1500");
  await expect(page.locator(".starved").first()).toHaveText("0%");
});

test("Present keeps the sliders, the lesson and the budget's figures, and Esc leaves it", async ({
  lab,
  page,
}) => {
  for (const link of ["#at=1500", "#lesson=the-latch&at=1500"]) {
    await lab.open(link);
    await lab.press("Present");
    await expectInView(page, "world-canvas", "run", "main-settings", "second-plot");
    await expect(page.locator(".shares li").last()).toBeInViewport({ ratio: 0.9 });
    await expect(page.locator("body")).toHaveCSS("font-size", "16.25px");
  }
  await expectInView(page, "lesson");
  await page.keyboard.press("Escape");
  await expect(lab.button("Present")).toHaveAttribute("aria-pressed", "false");
});

test("a legend gives the current values, and those under the pointer", async ({ lab, page }) => {
  await lab.open("#arrangement=set+forager+1+food+to+20&decay=0.2&gain=0&at=200");
  const [legend, canvas] = [page.locator("#first-plot .legend"), page.locator("#first-plot canvas")];
  await expect(legend).toHaveText("Alive4");
  await canvas.hover({ position: { x: 90, y: 30 } });
  await expect(legend).toHaveText("Alive5");
  await expect(page.locator("#first-plot .cursor")).toHaveText(/^tick \d\d$/);
});

test("on a phone the world stays in view, a fault is scrolled to, and there is no blank tail", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open("#lesson=the-latch");
  for (const id of ["lesson-foot", "main-settings", "second-plot", "details"]) {
    await page.locator(`#${id}`).evaluate((it) => it.scrollIntoView({ block: "end" }));
    await expectInView(page, "world-canvas", "transport", id);
  }
  const tail = () => document.documentElement.scrollHeight - scrollY - details.getBoundingClientRect().bottom;
  expect(await page.evaluate(tail)).toBeLessThan(20);
  await lab.retype("grooming))", "groomin))");
  await page.locator("#editor").evaluate((it) => it.scrollTo(0, 900));
  await lab.press("Line 12");
  await expect(page.locator(".is-error")).toBeInViewport({ ratio: 0.9 });
});

test("paper has the whole plan, every setting, and plots in dark ink", async ({ lab, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.open("#at=900&decay=0.12");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("#printout pre")).toHaveText(await page.locator("#text").inputValue());
  await expect(page.locator("#printout")).toContainText("Decay: 0.12");
  const darkest = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 60, canvas.height);
    return data.reduce(
      (least, red, at) => (at % 4 === 0 && data[at + 3] > 200 ? Math.min(least, red) : least),
      255,
    );
  };
  await expect.poll(() => page.locator("#second-plot canvas").evaluate(darkest)).toBeLessThan(100);
});

test("high contrast marks only the chosen tab", async ({ lab, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await lab.open();
  const isMarked = (tabs) =>
    tabs.map(
      (tab) => getComputedStyle(tab).borderBottomColor !== getComputedStyle(document.body).backgroundColor,
    );
  expect(await page.locator("#settings-tabs button").evaluateAll(isMarked)).toEqual([true, false, false]);
});

test("Help holds the manual, with a search and links that all lead somewhere", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Help");
  await page.getByRole("link", { name: "drag its food away" }).click();
  await expect(page.getByRole("heading", { name: "Touching the world" })).toBeInViewport();
  await lab.field("Search the manual").fill("HOLM");
  await lab.press("Experiments: Tests");
  await expect(page.getByRole("heading", { name: "Tests" })).toBeInViewport();

  const [places, targets] = [new Set(), new Set()];
  for (const button of await page.locator("#manual-pages button").all()) {
    await button.click();
    const read = (key) =>
      page
        .locator(`#manual-body [data-${key}]`)
        .evaluateAll((all, key) => all.map((it) => it.dataset[key]), key);
    for (const id of await read("id")) places.add(id);
    for (const id of await read("to")) targets.add(id);
  }
  expect([...targets].filter((id) => !places.has(id))).toEqual([]);
  expect(targets.size).toBeGreaterThan(15);
});
