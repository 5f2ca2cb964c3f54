// Two ways to choose one of a few: tabs that show panels, and a row of toggle buttons.

import { button, byId, fill } from "./dom.js";

/**
 * @param {string} listId
 * @param {Record<string, string>} labels By the id of each panel.
 * @param {() => void} onChange
 */
export function tabs(listId, labels, onChange) {
  const ids = Object.keys(labels);
  let current = ids[0];
  const buttons = ids.map((id) => {
    byId(id).setAttribute("role", "tabpanel");
    byId(id).setAttribute("aria-label", byId(id).getAttribute("aria-label") ?? labels[id]);
    return button(labels[id], () => choose(id), { role: "tab", "aria-controls": id });
  });
  const show = (/** @type {string} */ id) => {
    current = id;
    buttons.forEach((tab, index) => {
      tab.setAttribute("aria-selected", String(ids[index] === id));
      tab.tabIndex = ids[index] === id ? 0 : -1;
      byId(ids[index]).hidden = ids[index] !== id;
    });
  };
  const choose = (/** @type {string} */ id) => {
    show(id);
    onChange();
  };
  const list = byId(listId);
  list.setAttribute("role", "tablist");
  fill(list, buttons);
  list.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const offered = buttons.filter((tab) => !tab.hidden);
    const next =
      offered[(offered.indexOf(buttons[ids.indexOf(current)]) + step + offered.length) % offered.length];
    next.click();
    next.focus();
  });
  show(current);
  return {
    choose,
    current: () => current,
    /** Shows or hides one tab. */
    offer(/** @type {string} */ id, /** @type {boolean} */ isOffered) {
      buttons[ids.indexOf(id)].hidden = !isOffered;
      if (!isOffered && current === id) show(ids[buttons.findIndex((tab) => !tab.hidden)]);
    },
  };
}

/**
 * @param {HTMLElement} group
 * @param {string[]} labels
 * @param {number} chosen
 * @param {(index: number) => void} onChoose
 */
export function segments(group, labels, chosen, onChoose) {
  if (group.textContent !== labels.join(""))
    fill(
      group,
      labels.map((label) => button(label, () => {})),
    );
  group.querySelectorAll("button").forEach((segment, index) => {
    segment.setAttribute("aria-pressed", String(index === chosen));
    segment.onclick = () => onChoose(index);
  });
}
