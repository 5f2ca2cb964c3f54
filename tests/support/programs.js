// Where the built page, the binary and Chromium are. `cargo xtask` sets the variables.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

export const PAGE_FILE = resolve("dist/index.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;
export const ANIMAT = process.env.ANIMAT ?? resolve("target/release/animat");
export const LAUNCH = { executablePath: process.env.CHROMIUM };

export const animat = (...args) =>
  execFileSync(ANIMAT, args, { encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });

export const digestOf = (...args) => JSON.parse(animat("run", ...args, "--format", "json")).digest;

export const linkWithPlan = (plan, ...args) =>
  execFileSync(ANIMAT, ["link", ...args, "--plan", "-"], {
    encoding: "utf8",
    input: plan,
    stdio: "pipe",
  }).trim();

export const pack = (text) => deflateSync(text).toString("base64url");
