// Three browsers behind one small interface. Playwright drives only Chromium among those that Debian ships.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { LAUNCH } from "./programs.js";

const find = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

async function ofPage(browser) {
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    type: (selector, text) => page.type(selector, text),
    async chord(...keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function webkit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await call("/status", undefined, "GET").catch(() => false)); tries++)
    await sleep(200);
  const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  return {
    goto: (url) => call(`${session}/url`, { url }),
    evaluate: (expression) => call(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    async type(value, text) {
      const [element] = Object.values(await call(`${session}/element`, { using: "css selector", value }));
      await call(`${session}/element/${element}/value`, { text });
    },
    async chord(...keys) {
      const values = keys.map((key) => ({ Control: "\uE009", Shift: "\uE008" })[key] ?? key);
      const actions = [
        ...values.map((value) => ({ type: "keyDown", value })),
        ...values.toReversed().map((value) => ({ type: "keyUp", value })),
      ];
      await call(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions }] });
    },
    async close() {
      await call(session, undefined, "DELETE").catch(() => {});
      process.kill(-driver.pid);
    },
  };
}

const firefoxPath = find("firefox-esr", "firefox");

/** Each is falsy where its browser is not installed. */
export const DRIVERS = {
  Chromium: async () => ofPage(await chromium.launch(LAUNCH)),
  Firefox:
    firefoxPath &&
    (async () => ofPage(await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath }))),
  WebKit: find("WebKitWebDriver") && find("xvfb-run") && webkit,
};
