// A student wanders at random. Their work changes only when they change it, and no text at rest is ever lost.

import { expect, Lab, test } from "../support/lab.js";
import { linkWithPlan, PAGE } from "../support/programs.js";
import { seeded } from "../support/random.js";

const LESSONS = ["the-latch", "spare-time", "keep-the-balance"];
const THEIRS = "; a friend's\n((SDC l (drives ((d a_explore)))))\n";

/** Presses a button if it is on show. */
async function offer(lab, name) {
  const button = lab.button(name).first();
  if (await button.isVisible()) await button.click();
}

/** None of these is an edit. */
const LOOKS = {
  async "watch a trial"({ lab }) {
    await lab.press("Experiments");
    await offer(lab, "Watch");
  },
  async "watch a failing seed"({ lab, page }) {
    await offer(lab, "Check");
    await expect(page.locator("#lesson progress")).toBeHidden();
    await offer(lab, "Watch a failing seed");
  },
  "open a lesson by its link": ({ page, pick }) => page.goto(`${PAGE}#lesson=${pick(LESSONS)}`),
  async "open a lesson from the list"({ lab, page }) {
    await lab.press("Lessons");
    await page.getByRole("button", { name: /The latch/ }).click();
  },
  "close the lesson": ({ lab }) => offer(lab, "Close the lesson"),
  "follow a link": ({ page, pick, links }) => page.goto(PAGE + pick(links)),
  "go back to the work": ({ lab }) => offer(lab, "Back to my work"),
  async rewind({ lab, random }) {
    const timeline = lab.field("Timeline");
    await offer(lab, "Pause");
    await timeline.fill(String(Math.floor(random() * Number(await timeline.getAttribute("max")))));
  },
  async "run on"({ lab }) {
    await offer(lab, "Pause");
    await lab.press("Step", "Step", "Step");
  },
  reset: ({ lab }) => lab.press("Reset"),
  "switch species": ({ lab, pick }) => offer(lab, pick(["Ants", "Spiders"])),
  reload: ({ page }) => page.reload(),
  async "go back and come forward"({ lab, page }) {
    await page.goBack();
    if (page.url() !== "about:blank") await expect(lab.main).toHaveAttribute("data-tick");
    await page.goForward();
  },
  async "work in another tab"({ context, atRest, step }) {
    const other = await new Lab(await context.newPage()).open("#latch=9&at=0");
    atRest.add(await other.comment(`tab ${step}`));
    await other.page.close();
  },
};

/** Each changes what is on show, which may be a viewing. */
const EDITS = {
  async type({ lab, step }) {
    if (await lab.plan.isEditable()) await lab.comment(`step ${step}`);
  },
  async "paste over everything"({ lab, step }) {
    if (await lab.plan.isEditable()) await lab.plan.fill(`((SDC l${step} (drives ((d a_do_nothing)))))`);
  },
  undo: ({ lab }) => lab.button("Undo").click({ force: true }),
  redo: ({ lab }) => lab.button("Redo").click({ force: true }),
  "change the seed": ({ lab, step }) => lab.set("Seed", String(step)),
};

/** Each changes the work, whatever is on show. */
const CHOICES = {
  "pick a preset": ({ lab, pick }) => lab.choose(pick(["foraging", "colony-coin"])),
  "keep a viewing": ({ lab }) => offer(lab, "Keep as mine"),
  "start over": ({ lab }) => offer(lab, "Start over"),
  async "start a sweep"({ lab, page }) {
    await lab.press("Experiments");
    await lab.field("Values").fill("0");
    await lab.field("Trials in each condition").fill("1");
    await lab.press("Start");
    await expect(page.locator("#cancel-experiment")).toBeHidden();
  },
};

for (const seed of [1, 2]) {
  test(`only the student changes the student's work, seed ${seed}`, async ({ lab, page, context }) => {
    test.setTimeout(600_000);
    const random = seeded(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const links = [
      "#",
      "#latch=7",
      "#world=colony&at=40",
      linkWithPlan(THEIRS, "foraging"),
      "#lesson=spare-time&seed=5",
    ];
    /** The work of free play and of each lesson, once the student has made it theirs. */
    const works = new Map();
    const [atRest, trail] = [new Set(), []];
    await lab.open();

    for (let step = 1; step <= 160; step++) {
      const kind = pick([LOOKS, LOOKS, LOOKS, LOOKS, EDITS, EDITS, EDITS, CHOICES]);
      const [name, act] = pick(Object.entries(kind));
      const [wasViewing, before] = [
        await lab.button("Back to my work").isVisible(),
        await lab.plan.inputValue(),
      ];
      trail.push(name);
      await act({ lab, page, context, links, pick, random, atRest, step });
      await expect(lab.main).toHaveAttribute("data-tick");
      await lab.press("Play");

      const [work, text] = [await lab.work(), await lab.plan.inputValue()];
      const place = await page.evaluate(() => /lesson=([\w-]+)/.exec(history.state.work.link)?.[1]);
      if (kind === EDITS && text !== before) atRest.add(text);
      if (kind === CHOICES) works.delete(place);
      else if (kind === EDITS && !wasViewing) {
        if (text !== before || works.has(place)) works.set(place, work);
      } else if (works.has(place)) expect(work, trail.slice(-12).join(", ")).toBe(works.get(place));
    }
    const kept = await lab.recoverable();
    expect(atRest.size).toBeGreaterThan(15);
    expect([...atRest].filter((text) => !kept.has(text))).toEqual([]);
  });
}
