// Links at and past each limit. Either way the page must go on answering.

import { expect, test } from "../support/lab.js";
import { pack } from "../support/programs.js";

const plan = (drives, rest = "") => pack(`((SDC l (drives ${drives})) ${rest})`);
const edits = (count) =>
  pack(
    JSON.stringify(
      Array.from({ length: count }, (_, tick) => ({ tick, key: "latch", value: String(tick % 90) })),
    ),
  );

const WITHIN = {
  "a pattern of 40,000 items": `#plan=${plan("((d p))", `(AP p (${"a_eat ".repeat(40_000)}))`)}&select=1`,
  "8,000 lines of drives": `#plan=${plan("((d (trigger (s_has_food)) x))\n".repeat(8000), "(AP x (a_eat))")}&select=1`,
  "a plan of parentheses": `#plan=${pack("(()) )(".repeat(37_000))}`,
  "2,000 edits": `#edits=${edits(2000)}&at=1999`,
  "10,000 foragers, all searching": `#agents=10000&layout=scattered&plan=${plan("((d a_pick_nearest_groom_target))")}`,
  "50,000 creatures": "#world=colony&ants=25000&spiders=25000&sight=6&reach=0",
};

const PAST = {
  "512 kB": `#plan=${pack(" ".repeat(200_000_000))}`,
  "2000 edits": `#edits=${edits(2001)}`,
  "over the limit": "#at=10000001",
  "200000 parentheses": `#plan=${pack("(".repeat(200_000))}`,
  "crowding limit": "#world=colony-swarm&sight=600",
  "1024 kB": `#lesson=${pack(" ".repeat(2_000_000))}`,
};

async function expectAnAnswer(lab) {
  await lab.press("Step");
  const tick = await lab.tick();
  await lab.press("Step");
  await expect.poll(() => lab.tick()).toBeGreaterThan(tick);
}

for (const [what, link] of Object.entries(WITHIN)) {
  test(`a link with ${what} opens and runs`, async ({ lab }) => {
    await lab.open(link);
    await expectAnAnswer(lab);
    await expect(lab.notices).toBeEmpty();
  });
}

for (const [message, link] of Object.entries(PAST)) {
  test(`a link past a limit is refused with "${message}"`, async ({ lab }) => {
    await lab.open(link);
    await expect(lab.main).toContainText(message);
    await expectAnAnswer(lab);
  });
}

test("Share says when no link can hold a moment", async ({ lab, page }) => {
  await lab.open(`#edits=${edits(2000)}&at=2001`);
  await lab.digest();
  await lab.set("Latch", "77");
  await lab.press("Step");
  await lab.set("Latch", "78");
  await lab.press("Share", "This moment");
  await expect(page.locator("#share-note")).toContainText("No link can hold this");
});
