// The row under the world: what can be added, the legend, and what can be done to the selection.

import { button, byId, fill, h, onClick, setText, styled } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { theme } from "../core/theme.js";
import { cueIcon, kindIcon, wantIcon } from "../drawing/icons.js";
import { SLOP } from "./pointer.js";

/** @param {string[]} words */
const either = (words) => words.join(", ").replace(/, (?=[^,]*$)/, " or ");

/** @param {import("./hand.js").Hand} hand */
export function mountTools(hand) {
  const { app } = hand;
  /** @type {unknown[]} */
  let drawnFor = [];
  app.on("frame", () => {
    const { world } = app;
    if (drawnFor[0] === world && drawnFor[1] === theme.isDark) return;
    drawnFor = [world, theme.isDark];
    fill(
      byId("adders"),
      world.kinds.map((_, kind) => adder(hand, kind)),
    );
    fill(byId("world-legend"), [
      ...world.wants.map((want) => h("li", {}, wantIcon(world, want), want.label)),
      ...world.cues.map(([cue, word]) => h("li", {}, cueIcon(world, cue), word)),
    ]);
    const names = world.kinds.map(({ one }) => one.toLowerCase());
    setText(
      byId("invitation"),
      names.length > 0 ? `Reach in: drag ${names.length > 4 ? "anything" : `any ${either(names)}`}.` : "",
    );
    const keys = [
      "Arrows select a creature.",
      world.kinds.length > world.species_count && `S selects a ${world.sketch ? "source" : "thing"}.`,
      "Shift and an arrow move it, and Delete removes it.",
      world.kinds.some((kind) => kind.can_be_interrupted) && "I interrupts.",
      names.length > 0 && `${either(names.slice(0, 9).map((_, kind) => String(kind + 1)))} adds one.`,
    ];
    setText(byId("world-keys"), keys.filter(Boolean).join(" "));
  });

  onClick("interrupt", () => hand.touchChosen("interrupt"));
  onClick("remove", () => hand.touchChosen("remove"));
  app.on("slow", () => {
    const { chosen } = hand;
    byId("chosen").hidden = !chosen;
    if (!chosen) return;
    setText(byId("chosen-name"), hand.nameOf(chosen.handle));
    byId("interrupt").hidden = !app.world.kinds[chosen.handle.kind].can_be_interrupted;
  });

  onClick("take-back", () => app.changeOrSay({ kind: "take back" }));
  onClick("unarrange", () => {
    const [doc, earlier] = [app.shown, app.session.arrangement()];
    if (!app.changeOrSay({ kind: "setting", key: "arrangement", value: "" })) return;
    const restore = () =>
      doc === app.shown && app.changeOrSay({ kind: "setting", key: "arrangement", value: earlier });
    notify("The arrangement is cleared.", { action: ["Bring it back", restore] });
  });
  app.on("frame", () => {
    const { tick, destination } = app.status;
    byId("take-back").hidden = !app.shown.gestures.canTakeBack(destination ?? tick, app.scenario.touch_ticks);
  });
  app.on("scenario", () => {
    const { arrangement = "", touch_ticks } = app.scenario;
    const isTouched = Boolean(arrangement) || touch_ticks.length > 0;
    byId("arranged").hidden = !arrangement;
    byId("invitation").hidden ||= isTouched;
    setText(byId("arranged-text"), arrangement);
  });
}

/**
 * A press adds one in a free place, and a drag adds it where it is dropped.
 * @param {import("./hand.js").Hand} hand
 * @param {number} kind
 */
function adder(hand, kind) {
  const { world } = hand.app;
  const name = world.kinds[kind].one.toLowerCase();
  const ghost = h("div", { class: "ghost" }, kindIcon(world, kind));
  /** @type {PointerEvent | undefined} */
  let press;
  let wasDragged = false;
  const element = button(
    ["+", kindIcon(world, kind), h("span", {}, name)],
    () => wasDragged || hand.add(kind),
    {
      class: "small adder",
      "aria-label": `Add ${name}`,
      title: `Add ${name}: press, or drag it into the world`,
    },
  );
  element.addEventListener("keydown", () => {
    wasDragged = false;
  });
  element.addEventListener("pointerdown", (event) => {
    [press, wasDragged] = [event, false];
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    wasDragged ||=
      press !== undefined && Math.hypot(clientX - press.clientX, clientY - press.clientY) > 2 * SLOP;
    if (press && wasDragged) document.body.append(styled(ghost, { x: `${clientX}px`, y: `${clientY}px` }));
  });
  element.addEventListener("pointerup", (event) => {
    const targets = document.elementsFromPoint(event.clientX, event.clientY);
    const board = hand.boards.find(({ canvas }) => targets.includes(canvas));
    if (press && wasDragged && board) hand.add(kind, board.placeOf(event), board);
  });
  element.addEventListener("lostpointercapture", () => {
    press = undefined;
    ghost.remove();
  });
  return element;
}
