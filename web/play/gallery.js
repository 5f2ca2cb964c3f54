// The gallery of worlds: a picture of each, drawn from a short run, and its presets.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, onClick } from "../core/dom.js";
import { library } from "../core/library.js";
import { theme } from "../core/theme.js";
import { nextTask } from "../core/timing.js";
import { Pen, SIZE } from "../drawing/pen.js";
import { Renderer } from "../drawing/renderer.js";
import { spritesOf } from "../drawing/sprites.js";
import { Session } from "../generated/wasm.js";
import { startAfresh } from "../work/desk.js";

/** @import { WorldInfo } from "../generated/wasm.js" */

const PICTURE = { width: 560, height: 270 };
const MOST_IN_VIEW = 3;
/** Long enough for trails and flocks to form, unless the machine is slow. */
const [TICKS, MOST_SLICES, SLICE_MS] = [700, 4, 25];

/** @param {import("../core/app.js").App} app */
export function mountGallery(app) {
  const dialog = byId("gallery-dialog", "dialog");
  /** @type {Map<string, HTMLCanvasElement>} */
  const pictures = new Map();

  const card = (/** @type {WorldInfo} */ { name, title, summary, presets }) => {
    const isNew = name === CONSTANTS.blank;
    const open = (/** @type {string} */ link) => () => {
      dialog.close();
      startAfresh(app, link);
    };
    const picture = pictures.get(presets[0].link) ?? h("canvas", { ...PICTURE, "aria-hidden": "true" });
    picture.onclick = open(presets[0].link);
    pictures.set(presets[0].link, picture);
    const choices = presets.map((it) =>
      button(it.title, open(it.link), {
        class: "small",
        title: it.watch,
        "data-preset": it.name,
        "aria-current": String(it.name === app.scenario.preset),
      }),
    );
    // Two rows of cards should fit a laptop.
    const folded = choices.length > MOST_IN_VIEW + 2 ? choices.slice(MOST_IN_VIEW) : [];
    const unfold = () => {
      for (const choice of folded) choice.hidden = false;
      more.remove();
      folded[0]?.focus();
    };
    const more = button(`${folded.length} more`, unfold, { class: "link small" });
    for (const choice of folded) choice.hidden = choice.getAttribute("aria-current") !== "true";
    return h(
      "li",
      {},
      picture,
      h("h3", {}, isNew ? "Your own" : title),
      h(
        "p",
        { class: "note" },
        isNew ? "Write the creatures, the rules and the physics yourself, from a small start." : summary,
      ),
      h("div", { class: "row wrap" }, ...choices, folded.length > 0 && more),
    );
  };

  onClick("preset", async () => {
    fill(byId("gallery"), library().map(card));
    dialog.showModal();
    for (const [link, picture] of pictures) {
      if (dialog.open) await portray(link, picture);
    }
  });
}

/**
 * @param {string} link
 * @param {HTMLCanvasElement} canvas
 */
async function portray(link, canvas) {
  if (canvas.dataset.isDark === String(theme.isDark)) return;
  canvas.dataset.isDark = String(theme.isDark);
  await nextTask();
  const session = new Session(link, []);
  for (let slice = 0; slice < MOST_SLICES && session.status().tick < TICKS; slice++) {
    await nextTask();
    session.advance(TICKS - session.status().tick, SLICE_MS);
  }
  const board = h("canvas", { width: PICTURE.width, height: PICTURE.width });
  const renderer = new Renderer(new Pen(board, PICTURE.width / SIZE, 1.35), session.world(false));
  renderer.fields((field) => session.shading(false, field));
  renderer.draw(spritesOf(session.scene(false, 1.35)), []);
  session.free();
  const context = canvas.getContext("2d");
  context?.clearRect(0, 0, PICTURE.width, PICTURE.height);
  context?.drawImage(board, 0, (PICTURE.height - PICTURE.width) / 2);
}
