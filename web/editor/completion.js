// Offers names while one is being typed. Enter stays a new line unless an arrow key has chosen one.

import { byId, fill, h, rich, styled } from "../core/dom.js";
import { deferred } from "../core/timing.js";

const MOST_SHOWN = 7;

/**
 * @param {import("../core/app.js").App} app
 * @param {import("./text-field.js").TextField} field
 */
export function mountCompletion(app, field) {
  const { textarea } = field;
  const list = byId("completions");
  /** @type {import("../generated/wasm.js").Completions} */
  let offer = { from: 0, to: 0, words: [] };
  let chosen = 0;
  let isDeliberate = false;

  const openSoon = deferred(() => open(false));
  const close = () => {
    openSoon.cancel();
    list.hidden = true;
    textarea.removeAttribute("aria-activedescendant");
    textarea.removeAttribute("aria-controls");
  };

  const accept = (/** @type {number} */ index) => {
    field.replace(offer.from, offer.to, offer.words[index].name);
    close();
  };

  const render = () => {
    const first = Math.max(chosen - MOST_SHOWN + 1, 0);
    const options = offer.words.slice(first, first + MOST_SHOWN).map(({ name, help }, row) => {
      const index = first + row;
      const attributes = {
        role: "option",
        id: `completion-${index}`,
        "aria-selected": String(index === chosen),
      };
      const option = h(
        "div",
        attributes,
        h("code", {}, name),
        index === chosen && h("small", {}, ...rich(help)),
      );
      option.addEventListener("mousedown", (event) => {
        event.preventDefault();
        accept(index);
      });
      return option;
    });
    fill(list, options);
    list.hidden = false;
    const { left, top, bottom } = field.layer.rectAt(offer.from);
    const [x, fitsBelow] = [
      Math.min(left, innerWidth - list.offsetWidth - 8),
      bottom + list.offsetHeight < innerHeight,
    ];
    styled(list, {
      x: `${Math.max(x, 0)}px`,
      y: `${fitsBelow ? bottom + 2 : top - list.offsetHeight - 2}px`,
    });
    textarea.setAttribute("aria-controls", list.id);
    textarea.setAttribute("aria-activedescendant", `completion-${chosen}`);
  };

  const open = (/** @type {boolean} */ wasAskedFor) => {
    offer = app.session.complete(app.editing.key, textarea.selectionStart);
    const typed = textarea.value.slice(offer.from, offer.to);
    const isWelcome = wasAskedFor || (typed.length >= 2 && offer.words.every(({ name }) => name !== typed));
    [chosen, isDeliberate] = [0, wasAskedFor];
    if (isWelcome && offer.words.length > 0) render();
    else close();
  };

  textarea.addEventListener("input", (event) => {
    const isTyping =
      event instanceof InputEvent &&
      (event.data?.length === 1 || (!list.hidden && event.inputType === "deleteContentBackward"));
    if (isTyping) openSoon.after(0);
    else close();
  });
  for (const type of ["blur", "pointerdown"]) textarea.addEventListener(type, close);

  /**
   * Says whether the key was for the list.
   * @param {KeyboardEvent} event
   */
  const handleKey = (event) => {
    if (event.key.length > 1) openSoon.flush();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === " " && event.ctrlKey) open(true);
    else if (list.hidden) return false;
    else if (step) {
      [chosen, isDeliberate] = [(chosen + step + offer.words.length) % offer.words.length, true];
      render();
    } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && isDeliberate))
      accept(chosen);
    else if (event.key === "Escape") close();
    else {
      if (/^(Arrow|Home|End|Page|Enter)/.test(event.key)) close();
      return false;
    }
    event.preventDefault();
    return true;
  };
  return { close, handleKey };
}
