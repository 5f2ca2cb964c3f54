import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "../support/lab.js";

test("unpacked outside the checkout, the archive's page and binary agree", async ({ lab, page }) => {
  const outside = mkdtempSync(join(tmpdir(), "animat-"));
  execFileSync("tar", ["-xzf", process.env.ARCHIVE, "-C", outside]);
  const folder = join(outside, readdirSync(outside)[0]);
  const result = execFileSync(join(folder, "animat"), ["run", "meadow", "--ticks=300", "--format=json"], {
    cwd: folder,
  });
  await lab.open("#world=meadow&at=300", pathToFileURL(join(folder, "index.html")).href);
  expect(await lab.digest()).toBe(JSON.parse(result).digest);
  expect(existsSync(join(folder, "docs/instructors.md"))).toBe(true);
  const notices = readFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["clap", "plotters", "calamine", "comlink"])
    expect(notices).toMatch(new RegExp(`^====.* ${name} \\d`, "m"));
  await lab.press("Help", "Licences");
  for (const words of ["wasm-bindgen", "chardetng", "comlink", "Permission is hereby granted"])
    await expect(page.locator("#manual-body")).toContainText(words);
  rmSync(outside, { recursive: true });
});
