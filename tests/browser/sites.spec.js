// The page on stand-ins for the course sites, with the queries and policies that those really send.

import { writeFileSync } from "node:fs";
import { expect, Lab, test } from "../support/lab.js";
import { animat } from "../support/programs.js";

const CANVAS_POLICY = "script-src 'self' 'unsafe-eval' 'unsafe-inline'";
const SITES = {
  Moodle: { path: "/pluginfile.php/41/mod_resource/content/1/index.html?embed=1" },
  Canvas: { path: "/files/7/index.html?inline=1&sf_verifier=eyJ0eXAi", policy: CANVAS_POLICY },
};

for (const [name, { path, policy }] of Object.entries(SITES)) {
  test(`in ${name}'s frame the whole page runs, and a Check gives the marker's result`, async ({
    page,
    site,
  }) => {
    site.headers = policy ? { "Content-Security-Policy": policy } : {};
    site.html = `<iframe src="${path.replace("&", "&amp;")}" width="1300" height="640"></iframe>`;
    const workers = [];
    page.on("worker", (worker) => workers.push(worker));
    await page.goto(`${site.url}/course`);
    const lab = new Lab(page, page.frameLocator("iframe"));
    await expect.poll(() => lab.tick()).toBeGreaterThan(10);
    await expect(lab.notices).toBeEmpty();
    for (const button of ["Experiments", "Open", "Help"]) await expect(lab.button(button)).toBeVisible();

    await lab.press("Lessons");
    await lab.scope.getByRole("button", { name: /Tune the latch/ }).click();
    await lab.set("Latch", "200");
    await lab.set("Commitment", "0");
    await lab.press("Check");
    await expect(lab.scope.locator("#lesson")).toContainText("Score: 100%. Every goal is met.");
    const list = test.info().outputPath("class.csv");
    writeFileSync(list, "#latch=200&commitment=0");
    const [{ goal_5_held, seeds }] = JSON.parse(animat("grade", "tune-the-latch", list, "--format=json"));
    await expect(lab.scope.locator("#lesson")).toContainText(`Held on ${goal_5_held} of ${seeds} seeds.`);
    expect(workers.length > 0).toBe(!policy);
  });
}

test("without workers a long trial can be cancelled", async ({ lab, page, site }) => {
  site.headers = { "Content-Security-Policy": CANVAS_POLICY };
  await lab.open(`${site.url}/#world=colony-swarm&at=0`);
  await lab.press("Experiments", "Start", "Play", "Step", "Experiments", "Cancel");
  await expect(page.locator("#experiment-progress")).toContainText("0 of 165 trialsCancelled.");
});

test("an embed fills a 900 px column, and has a way back from the advisor's test", async ({ lab, page }) => {
  await page.setViewportSize({ width: 900, height: 640 });
  await lab.open("#embed=world+plots&at=0");
  await expect(page.locator("#second-plot")).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator("#transport")).toBeInViewport({ ratio: 0.99 });
  await lab.open("#embed=1&at=0");
  await lab.tab("Advisor");
  await lab.button("Test it").first().click();
  await lab.press("Play");
  await expect(lab.button("Experiments")).toBeHidden();
  await expect(page.locator("#lines")).toHaveJSProperty("translate", false);
});
