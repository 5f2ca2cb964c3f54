// The page as a test sees it. Any uncaught error or request fails the test.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import { PAGE, PAGE_FILE } from "./programs.js";

export { expect };

export class Lab {
  /** `scope` is the page, or the frame that embeds the lab. */
  constructor(page, scope = page) {
    Object.assign(this, { page, scope });
    this.main = scope.locator("main");
    this.plan = scope.getByRole("textbox", { name: "Plan", exact: true });
    this.behaviours = scope.getByRole("textbox", { name: "Behaviours", exact: true });
    this.world = scope.getByRole("textbox", { name: "World", exact: true });
    this.problems = scope.getByRole("region", { name: "Problems" });
    this.notices = scope.locator("#notices");
  }

  async open(link = "#at=0", page = PAGE) {
    await this.page.goto("about:blank");
    await this.page.goto(link.includes("://") ? link : page + link);
    await expect(this.main).toHaveAttribute("data-tick");
    return this;
  }

  button(name) {
    return this.scope.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  tab(name) {
    return this.scope.getByRole("tab", { name, exact: true }).click();
  }

  field(name) {
    return this.scope
      .getByLabel(name, { exact: true })
      .or(this.scope.getByRole("combobox", { name, exact: true }));
  }

  /** Opens a preset from the gallery. */
  async choose(preset) {
    await this.scope.locator("#preset").click();
    const choice = this.scope.locator(`#gallery [data-preset="${preset}"]`);
    if (await choice.isHidden())
      await choice
        .locator("..")
        .getByRole("button", { name: /\d+ more/ })
        .click();
    await choice.click();
  }

  async set(name, value) {
    await this.field(name).fill(value);
    await this.field(name).press("Enter");
  }

  async tick() {
    return Number(await this.main.getAttribute("data-tick"));
  }

  async digest() {
    await expect(this.main).toHaveAttribute("data-digest");
    return this.main.getAttribute("data-digest");
  }

  /** Runs flat out until the page pauses by itself. */
  async runOut() {
    await this.field("Speed").fill("8");
    await this.press("Run");
    return this.digest();
  }

  /** Where a place in the world is on the screen. */
  async pixel([x, y]) {
    const board = await this.scope.locator("#world-canvas").boundingBox();
    return [board.x + (x * board.width) / 600, board.y + (y * board.width) / 600];
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.pixel(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixel(to)), { steps: 12 });
    await this.page.mouse.up();
  }

  async select(text) {
    await this.plan.focus();
    await this.plan.evaluate((area, text) => {
      const start = area.value.indexOf(text);
      if (start < 0) throw new Error(`The plan lacks ${text}`);
      area.setSelectionRange(start, start + text.length);
    }, text);
  }

  async retype(text, typed) {
    await this.select(text);
    if (typed) await this.page.keyboard.type(typed);
    else await this.page.keyboard.press("Backspace");
  }

  async sharedLink(kind) {
    await this.press("Share", ...(kind ? [kind] : []));
    const link = await this.field("Link").inputValue();
    await this.press("Close");
    return link;
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }

  async chooseFile(button, name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(buffer) });
    await expect(this.scope.locator("body.reading")).toHaveCount(0);
  }

  /** The work as a scenario file, whatever is on show. */
  async work() {
    await this.press("Save");
    return String(await this.download("Save scenario"));
  }

  /** Every text that Open can give back. */
  async recoverable() {
    await this.press("Open");
    const texts = await this.scope.locator("#drafts").evaluate(async (list) => {
      while (list.querySelector("li > .link")) list.querySelector("li > .link").click();
      const found = [];
      for (const details of list.querySelectorAll("details")) {
        await new Promise((ontoggle) => Object.assign(details, { ontoggle, open: true }));
        const slider = details.querySelector("input");
        for (let version = 0; version <= Number(slider.max); version++) {
          slider.value = version;
          slider.dispatchEvent(new Event("input"));
          found.push(details.querySelector("textarea").value);
        }
      }
      return found;
    });
    await this.press("Close");
    return new Set(texts);
  }

  /** Types a line at the top of the plan, and returns the whole text. */
  async comment(words) {
    await this.plan.focus();
    await this.plan.evaluate((area) => area.setSelectionRange(0, 0));
    await this.page.keyboard.type(`; ${words}\n`);
    return this.plan.inputValue();
  }

  async sweep(values = "0, 100", trials = "2") {
    await this.press("Experiments");
    if (values) await this.field("Values").fill(values);
    await this.field("Trials in each condition").fill(trials);
    await this.press("Start");
    await expect(this.scope.locator("#experiment-progress")).toContainText("Done.");
  }

  async restoreDraft(containing) {
    await this.press("Open");
    await this.scope
      .locator("#drafts li", { hasText: containing })
      .first()
      .getByRole("button", { name: "Restore" })
      .click();
  }
}

function watch(context, faults) {
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
}

export const test = base.extend({
  faults: [
    async ({ context }, use) => {
      const faults = [];
      watch(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  lab: ({ page }, use) => use(new Lab(page)),

  /** Opens a link as another person would. */
  async elsewhere({ browser, faults, viewport }, use) {
    const context = await browser.newContext({ viewport });
    watch(context, faults);
    await use(async (link) => new Lab(await context.newPage()).open(link));
    await context.close();
  },

  /** A course site on loopback. It serves the lab, and whatever `site.html` holds at /course, with `site.headers`. */
  async site({ faults: _ }, use) {
    const site = { html: "", headers: {} };
    const server = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      for (const [name, value] of Object.entries(site.headers)) response.setHeader(name, value);
      response.end(request.url === "/course" ? site.html : readFileSync(PAGE_FILE));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    site.url = `http://127.0.0.1:${server.address().port}`;
    await use(site);
    server.closeAllConnections();
    server.close();
  },
});
