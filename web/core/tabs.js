// Two ways to choose one of a few: tabs that show panels, and a row of toggle buttons.

import { button, byId, fill } from "./dom.js";

/**
 * @param {string} listId
 * @param {Record<string, string>} labels By the id of each panel.
 * @param {() => void} onChange
 * @param {Record<string, string>} [shared] The panel of each tab that shares one, and so has another id.
 */
export function tabs(listId, labels, onChange, shared = {}) {
  const ids = Object.keys(labels);
  const panelOf = (/** @type {string} */ id) => byId(shared[id] ?? id);
  let current = ids[0];
  const buttons = ids.map((id) => {
    const panel = panelOf(id);
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-label", panel.getAttribute("aria-label") ?? labels[id]);
    return button(labels[id], () => choose(id), { role: "tab", "aria-controls": panel.id });
  });
  const show = (/** @type {string} */ id) => {
    current = id;
    buttons.forEach((tab, index) => {
      tab.setAttribute("aria-selected", String(ids[index] === id));
      tab.tabIndex = ids[index] === id ? 0 : -1;
      panelOf(ids[index]).hidden = panelOf(ids[index]) !== panelOf(id);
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
    /** The same as `choose`, without `onChange`. */
    show,
    tab: (/** @type {string} */ id) => buttons[ids.indexOf(id)],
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
