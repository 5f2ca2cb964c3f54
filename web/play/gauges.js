// The selected creature's levels, each of which can be dragged.

import { byId, fill, h, setText, styled } from "../core/dom.js";

/** @import { Dial, Gauge, Inspection } from "../generated/wasm.js" */

/**
 * Returns the way to show a creature's. The sliders outlive their values, so that a drag is not cut short.
 * @param {import("../world/hand.js").Hand} hand
 */
export function mountGauges(hand) {
  const { app, runner } = hand;
  const host = byId("gauges");
  /** @type {ReturnType<typeof gaugeRow>[]} */
  let rows = [];
  let builtFor = "";
  /** @type {"pressed" | "moved" | undefined} */
  let drag;

  const set = (/** @type {number} */ dial, /** @type {number} */ value) => {
    const creature = app.session.inspection();
    if (creature?.species === undefined) return;
    const what = { kind: creature.species, number: creature.id };
    hand.touch({ isA: creature.is_in_a }, { verb: "set", what, dial, value }, drag === "moved");
    drag &&= "moved";
  };
  host.addEventListener("pointerdown", () => {
    drag = "pressed";
    runner.hold(true);
    const held = new AbortController();
    const release = () => {
      held.abort();
      drag = undefined;
      runner.hold(false);
    };
    for (const type of ["pointerup", "pointercancel", "blur"])
      addEventListener(type, release, { signal: held.signal });
  });

  return (/** @type {Inspection | undefined} */ creature) => {
    const gauges = creature?.portrait.gauges ?? [];
    const dials = app.world.kinds[creature?.species ?? 0]?.dials ?? [];
    const key = JSON.stringify([dials, gauges.length]);
    if (key !== builtFor) {
      rows = gauges.map(({ label }, dial) => gaugeRow(label, dials[dial], (value) => set(dial, value)));
      fill(
        host,
        rows.flatMap(({ cells }) => cells),
      );
    }
    builtFor = key;
    gauges.forEach((gauge, dial) => {
      rows[dial].show(gauge, Boolean(creature?.is_alive));
    });
  };
}

/**
 * @param {string} label
 * @param {Dial} dial
 * @param {(value: number) => void} onInput
 */
function gaugeRow(label, { tone, range: [least, most] }, onInput) {
  const slider = h("input", {
    type: "range",
    min: least,
    "aria-label": `${label} level`,
    title: "Drag to change it",
  });
  const [bar, figure, note] = ["bar", "figure", "note"].map((name) => h("span", { class: name }));
  slider.addEventListener("input", () => onInput(slider.valueAsNumber));
  const gauge = styled(h("span", { class: "gauge" }, bar, slider), { tone: `var(--${tone})` });
  return {
    cells: [h("span", {}, label), gauge, figure, note],
    show(/** @type {Gauge} */ { value, max, marks, note: words }, /** @type {boolean} */ isAlive) {
      const [top, isLarge] = [Math.min(max, most), max - least > 10];
      const share = (/** @type {number} */ level) =>
        Math.min(Math.max((level - least) / (top - least), 0), 1);
      const thresholds = marks.map((mark) => `${mark.label} at ${+mark.value.toFixed(2)}`);
      Object.assign(slider, { max: top, step: isLarge ? 1 : 0.01, value, disabled: !isAlive });
      setText(figure, value.toFixed(isLarge ? 1 : 2));
      slider.setAttribute("aria-valuetext", [figure.textContent, ...thresholds].join(", "));
      fill(
        bar,
        marks.map((mark) => styled(h("i"), { share: share(mark.value) })),
      );
      styled(bar, { share: share(value) });
      setText(note, words);
    },
  };
}
