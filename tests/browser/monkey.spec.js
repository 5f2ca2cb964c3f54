import { expect, test } from "../support/lab.js";
import { PAGE } from "../support/programs.js";
import { seeded } from "../support/random.js";

const KEYS = [
  ..."(()) ;a_si0129-.",
  "Enter",
  "Tab",
  "Shift+Tab",
  "Backspace",
  "Escape",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "ArrowDown",
  "Shift+ArrowLeft",
  "Delete",
  "Control+/",
  "F9",
  "Control+Space",
  "Control+z",
  "Control+Shift+z",
];

/** It is taken to each in turn, since chance alone would seldom get there: a link, and then what to press. */
const PLACES = [
  ["#world=foraging", "Behaviours", "Add food"],
  ["#world=meadow", "World", "Paint grass"],
  ["#world=colony", "Compare", "Tree"],
  ["#world=trails", "Add ant", "Present"],
  ["#world=vehicles", "Experiments", "Start"],
  ["#lesson=arena-league"],
  ["#world=flock", "Lessons", "Run a tournament"],
  ["#world=arena", "Lessons", "Mark a class"],
  ["#world=new-world", "World", "Vocabulary"],
  ["#lesson=by-hand", "Lessons", "Write a lesson"],
];

/** Whatever the monkey has left over it. */
function pressByName(name) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const buttons = [...document.querySelectorAll("button")];
  buttons.find((it) => (it.ariaLabel ?? it.textContent) === name).click();
}

/** Notes each typed text that the editor held when something other than typing replaced it. */
function noteReplacedTexts() {
  const area = document.getElementById("text");
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value");
  let given = area.value;
  window.replaced = [];
  Object.defineProperty(area, "value", {
    get,
    set(text) {
      if (area.value !== given) window.replaced.push(area.value);
      given = text;
      set.call(this, text);
    },
  });
}

/** A point on some control that is on show. Deleting drafts is the one way to lose them, so it is left out. */
function pointOnAControl([which, across]) {
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const boxes = [...root.querySelectorAll("button, input, textarea, canvas, summary, .line.element .share")]
    .filter((it) => it.id !== "forget" && it.textContent !== "Delete" && it.checkVisibility())
    .map((it) => [it, it.getBoundingClientRect()])
    .map(([it, box]) => [
      it,
      box.x + box.width * across,
      Math.min(box.y + Math.min(box.height / 2, 150), innerHeight - 5),
    ])
    .filter(([it, x, y]) => it.contains(document.elementFromPoint(x, y)));
  const menus = [...root.querySelectorAll("select")].filter((it) => it.checkVisibility());
  if (which < 0.06 && menus.length > 0) {
    const menu = menus[Math.floor((which / 0.06) * menus.length)];
    menu.selectedIndex = Math.floor(across * menu.length);
    return menu.dispatchEvent(new Event("change", { bubbles: true })) && undefined;
  }
  return boxes[Math.floor(which * boxes.length)]?.slice(1);
}

for (const seed of [1, 2]) {
  test(`5,000 random clicks, drags and keys raise no error and lose no text, seed ${seed}`, async ({
    lab,
    page,
  }) => {
    test.setTimeout(1_500_000);
    const random = seeded(seed);
    page.on("filechooser", () => {});
    await lab.open("");
    await page.evaluate(noteReplacedTexts);
    await page.evaluate(() => {
      // A native menu would swallow the keys that follow, and clearing storage is meant to lose drafts.
      const isSpared = ({ target }) => target.matches("select, #forget") || target.textContent === "Delete";
      addEventListener(
        "keydown",
        (event) => isSpared(event) && event.key !== "Tab" && event.preventDefault(),
        true,
      );
    });
    for (let action = 0; action < 5000; action++) {
      if (action % 250 === 0) {
        const [link, ...names] = PLACES[(action / 250) % PLACES.length];
        await page.goto(PAGE + link);
        for (const name of names) await page.evaluate(pressByName, name);
      }
      if (random() < 0.6) await page.keyboard.press(KEYS[Math.floor(random() * KEYS.length)]);
      else {
        const point = await page.evaluate(pointOnAControl, [random(), 0.05 + 0.9 * random()]);
        if (!point) continue;
        await page.mouse.move(...point);
        await page.mouse.down();
        // Some presses end in the world, which drags whatever was under them there.
        if (random() < 0.1) await page.mouse.move(20 + 480 * random(), 60 + 480 * random());
        await page.mouse.up();
      }
    }
    const replaced = await page.evaluate(() => window.replaced);
    await page.reload();
    const kept = await lab.recoverable();
    expect(replaced.length).toBeGreaterThan(0);
    expect(replaced.filter((text) => !kept.has(text))).toEqual([]);
  });
}
