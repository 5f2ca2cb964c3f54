// Share: a link to the scenario or to this moment, a snippet to embed, or a QR code.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, h, onClick, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { store } from "../core/storage.js";
import { segments } from "../core/tabs.js";
import { page_address, qr_code } from "../generated/wasm.js";
import { chosenBase, linkBase, NO_ADDRESS, sharedContents } from "./links.js";
import { tryToCopy } from "./transfer.js";

const KINDS = ["From the start", "This moment", "Embed"];
const [START, MOMENT, EMBED] = KINDS.keys();

/** @param {import("../core/app.js").App} app */
export function mountShare(app) {
  const [dialog, text, base] = [
    byId("share-dialog", "dialog"),
    byId("share-text", "textarea"),
    byId("share-base", "input"),
  ];
  const boxes = CONSTANTS.panels.map((panel) =>
    h("input", { type: "checkbox", value: panel, checked: CONSTANTS.usual_panels.includes(panel) }),
  );
  fill(
    byId("share-panels"),
    boxes.map((box) => h("label", {}, box, ` ${box.value}`)),
  );
  let kind = START;

  const render = () => {
    segments(byId("share-kinds"), KINDS, kind, (chosen) => {
      kind = chosen;
      renderAndCopy();
    });
    const embed = kind === EMBED ? boxes.filter((box) => box.checked).map((box) => box.value) : undefined;
    /** @type {import("../generated/wasm.js").LinkOptions} */
    const options =
      kind === START
        ? sharedContents(app, app.shown)
        : {
            part: kind === MOMENT ? "moment" : "latest",
            lesson: app.shown.lesson?.source,
            embed,
            compare: true,
          };
    try {
      const link = app.session.address(linkBase(), options);
      text.value = embed ? snippet(link) : link;
      setText(byId("share-note"), describe(app, kind));
    } catch (error) {
      text.value = "";
      setText(byId("share-note"), `No link can hold this. ${complaint(error)} Use Save instead.`);
    }
    byId("share-panels").hidden = kind !== EMBED;
    const whyNoCode = linkBase()
      ? qr_code(text.value).length === 0 && "This link is too long for a QR code"
      : "A QR code needs an address for links";
    Object.assign(byId("share-qr"), {
      hidden: kind === EMBED,
      disabled: Boolean(whyNoCode),
      title: whyNoCode || "",
    });
    setText(byId("share-status"), "");
  };
  const copy = async () => {
    if (!text.value) return;
    const isCopied = await tryToCopy(text.value);
    setText(
      byId("share-status"),
      isCopied ? "Copied." : "The clipboard is blocked here. Copy the text by hand.",
    );
    if (!isCopied) text.select();
  };
  const renderAndCopy = () => {
    render();
    copy();
  };

  onClick("share", () => {
    kind = START;
    base.value = chosenBase();
    byId("share-where", "details").open = !linkBase();
    dialog.show();
    renderAndCopy();
  });
  onClick("share-copy", copy);
  onClick("share-qr", () => showCode(text.value));
  byId("share-panels").addEventListener("change", render);
  base.addEventListener("input", () => {
    const address = page_address(base.value);
    store("base", /^$|^\w+:\/\//.test(address) ? address : `https://${address}`);
    render();
  });

  // It is not modal, so that the world can be watched and used meanwhile.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && dialog.close());
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(
      type,
      ({ target }) => target instanceof Element && !target.closest("dialog") && dialog.close(),
    );
  }
}

/**
 * @param {import("../core/app.js").App} app
 * @param {number} kind
 */
function describe(app, kind) {
  const edited =
    app.scenario.edit_ticks.length > 0
      ? " This run was edited on the way, so it will differ from the replay. “This moment” keeps the edits."
      : "";
  const isRewound = app.scenario.edit_ticks.some((tick) => tick > app.status.tick);
  const pinned = app.status.is_pinned ? " It holds both A and B." : "";
  const notes = [
    sharedContents(app, app.shown).experiment
      ? "The link runs this experiment on your work as it is now."
      : `The link replays ${isRewound ? "your latest settings and plan, not the earlier ones on show," : "the current settings and plan"} from tick 0.${edited}`,
    `The link opens paused at tick ${app.status.tick}, with your edits and your selection.`,
    "Paste this into the HTML of a course page.",
  ];
  const viewed = app.shown.name ? ` It holds ${app.shown.name}, not your own work.` : "";
  return notes[kind] + viewed + pinned + (linkBase() ? "" : `${NO_ADDRESS} Or set an address below.`);
}

/** @param {string} link */
function snippet(link) {
  const src = (link.startsWith("#") ? `index.html${link}` : link)
    .replaceAll("&", "&amp;")
    .replaceAll('"', "%22");
  const sandbox = "allow-scripts allow-downloads";
  return `<iframe src="${src}" title="Animat Lab" width="100%" height="640" loading="lazy" sandbox="${sandbox}"></iframe>`;
}

/** @param {string} link */
function showCode(link) {
  const QUIET_ZONE = 4;
  const [squares, canvas] = [qr_code(link), byId("qr", "canvas")];
  const side = Math.sqrt(squares.length);
  Object.assign(canvas, { width: side + 2 * QUIET_ZONE, height: side + 2 * QUIET_ZONE });
  const context = canvas.getContext("2d");
  for (const [index, isDark] of squares.entries()) {
    if (isDark) context?.fillRect(QUIET_ZONE + (index % side), QUIET_ZONE + Math.floor(index / side), 1, 1);
  }
  byId("qr-dialog", "dialog").showModal();
}
