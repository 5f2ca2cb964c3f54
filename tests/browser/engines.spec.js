import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { DRIVERS } from "../support/drivers.js";
import { animat, PAGE } from "../support/programs.js";

const LINKS = ["v1", "v2"].flatMap((it) => JSON.parse(readFileSync(`tests/saved/${it}.json`, "utf8")).links);

for (const [name, launch] of Object.entries(DRIVERS)) {
  test(`${name} opens every saved link on its digest, takes an edit, undoes it and runs a sweep`, async () => {
    const isSkipped = !launch && !process.env.EVERY_BROWSER;
    if (isSkipped) console.log(`Skipped ${name}: it is not installed.`);
    test.skip(isSkipped);
    test.setTimeout(400_000);
    const browser = await launch();
    const element = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
    const read = (selector, property) =>
      expect.poll(() => browser.evaluate(`${element(selector)}?.${property}`), { timeout: 60_000 });
    const open = async (link) => {
      await browser.goto("about:blank");
      await browser.goto(PAGE + link);
    };
    try {
      for (const { link, at, digest } of LINKS) {
        await open(link.includes("at=") ? link : `${link}&at=${at}`);
        await read("main", "dataset.digest").toBe(digest);
      }

      await open("#at=0");
      await read("main", "dataset.tick").toBe("0");
      await browser.type("#text", ")");
      await read("#problems", "textContent").toContain("parenthesis");
      await browser.evaluate(`${element("#problems li > button:last-child")}.click()`);
      await read("#problems", "textContent").toContain("No problems");

      await open("#world=colony&at=20");
      await read("main", "dataset.tick").toBe("20");
      const start = await browser.evaluate(`${element("#text")}.value`);
      await browser.type("#text", ";burst\n");
      const typed = await browser.evaluate(`${element("#text")}.value`);
      expect(typed).toContain(";burst");
      await browser.evaluate(`${element("#setting-sight")}.value = ""`);
      await browser.type("#setting-sight", "90\n");
      const click = (selector) => browser.evaluate(`${element(selector)}.click()`);
      for (const selector of ["#species :last-child", "#species :first-child", "#step-back", "#step"])
        await click(selector);
      await browser.evaluate(`${element("#text")}.focus()`);
      for (const [keys, text] of [
        [["Control", "z"], start],
        [["Control", "z"], start],
        [["Control", "Shift", "z"], typed],
      ]) {
        await browser.chord(...keys);
        await read("#text", "value").toBe(text);
        await read("#setting-sight", "value").toBe("90");
      }
      await click("#undo");
      await read("#text", "value").toBe(start);
      await browser.chord("Control", "y");
      await read("#text", "value").toBe(typed);

      await open("#at=0");
      await read("main", "dataset.tick").toBe("0");
      await browser.evaluate(`(() => {
        ${element('#views [data-view="experiments"]')}.click();
        ${element("#sweep-values-1")}.value = "50, 100";
        ${element("#start-experiment")}.click();
      })()`);
      await read("#experiment-progress", "textContent").toContain("30 of 30 trialsDone.");
      const [, row] = animat("sweep", "foraging", "--vary", "latch=50,100").match(/\| +100 \| +([\d,]+) \|/);
      await read("#experiment-report tbody tr:nth-child(2) td:nth-child(2)", "textContent").toBe(row);
    } finally {
      await browser.close();
    }
  });
}
