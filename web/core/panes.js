// The edges between panes, which can be dragged, and the switch that gives the editor most of the window.

import { byId, onClick, styled } from "./dom.js";

/** In pixels. */
const [NARROWEST, KEY_STEP] = [220, 24];

export function mountPanes() {
  const play = byId("play");
  for (const edge of /** @type {NodeListOf<HTMLElement>} */ (play.querySelectorAll(".edge"))) {
    const [pane, name] = [edge.parentElement ?? play, `${edge.dataset.pane}-width`];
    const way = edge.classList.contains("left") ? -1 : 1;
    const report = () =>
      edge.setAttribute(
        "aria-valuenow",
        String(Math.round((100 * pane.offsetWidth) / play.offsetWidth) || 0),
      );
    // The editor gives what another pane takes.
    const widen = (/** @type {number} */ pixels) => {
      const spare = byId("plan").offsetWidth - NARROWEST;
      const width = Math.max(pane.offsetWidth + Math.min(way * pixels, spare), NARROWEST);
      styled(play, { [name]: `${(100 * width) / play.offsetWidth}vw` });
    };
    new ResizeObserver(report).observe(pane);
    edge.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      edge.setPointerCapture(event.pointerId);
    });
    edge.addEventListener("pointermove", ({ pointerId, clientX }) => {
      const { left, width } = edge.getBoundingClientRect();
      if (edge.hasPointerCapture(pointerId)) widen(clientX - left - width / 2);
    });
    edge.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key];
      if (step) widen(step);
    });
    edge.addEventListener("dblclick", () => play.style.removeProperty(`--${name}`));
  }
  onClick("widen", () =>
    byId("widen").setAttribute("aria-pressed", String(document.body.classList.toggle("writing"))),
  );
}
