// Builds DOM from data. Text only ever becomes text nodes, so nothing from a link or file can be markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  element.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} [Tag="div"]
 * @param {string} id
 * @param {Tag} [_tag] Only gives the result its type.
 */
export function byId(id, _tag) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", () => action());
  return element;
}

/**
 * @param {string} value
 * @param {string} label
 */
export const option = (value, label) => h("option", { value }, label);

/**
 * Sets custom properties. The page's policy forbids `style` attributes.
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, string | number>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
export function rich(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", { translate: "no" }, part) : part));
}

/**
 * Leaves the DOM alone when nothing changed, so that screen readers and selections are not disturbed.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A function that redraws `element` only when its data has changed.
 * @template Data
 * @param {Element} element
 * @param {(data: Data) => Child[]} render
 */
export function redrawer(element, render) {
  let shown = "";
  return (/** @type {Data} */ data) => {
    const key = JSON.stringify([data]);
    if (key !== shown) fill(element, render(data));
    shown = key;
  };
}

/**
 * Asks the markup, since asking the layout would force one.
 * @param {HTMLElement} element
 */
export const isShown = (element) => !element.closest("[hidden]");

/**
 * The same as `fill`, but a button that has the focus hands it on to the new one with its words.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, children) {
  const active = document.activeElement;
  const namesakes = () =>
    [...element.querySelectorAll("button")].filter((it) => it.textContent === active?.textContent);
  const place = active instanceof HTMLButtonElement ? namesakes().indexOf(active) : -1;
  fill(element, children);
  if (place >= 0) namesakes()[place]?.focus({ preventScroll: true });
}
