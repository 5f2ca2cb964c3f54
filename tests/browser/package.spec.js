import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "../support/lab.js";

test("unpacked outside the checkout, the archive's page and binary agree", async ({ lab }) => {
  const outside = mkdtempSync(join(tmpdir(), "animat-"));
  execFileSync("tar", ["-xzf", process.env.ARCHIVE, "-C", outside]);
  const folder = join(outside, readdirSync(outside)[0]);
  const result = execFileSync(join(folder, "animat"), ["run", "foraging", "--format=json"], { cwd: folder });
  await lab.open("#at=5000", pathToFileURL(join(folder, "index.html")).href);
  expect(await lab.digest()).toBe(JSON.parse(result).digest);
  expect(existsSync(join(folder, "docs/instructors.md"))).toBe(true);
  rmSync(outside, { recursive: true });
});
