// The manual, which the page carries. `web/manual.js` makes it from `docs/`.

import { button, byId, fill, h, onClick, setText } from "../core/dom.js";
import { inflate, lateScript } from "../core/engine.js";
import { plural } from "../core/words.js";

/** @typedef {{ name: string, title: string, sections: { id: string, title: string, html: string }[] }} Page */
/** @typedef {{ page: Page, title: string, element: HTMLElement, text: string }} Section */

const MOST_RESULTS = 30;
/** The characters shown on each side of a match. */
const CONTEXT = 70;

export function mountHelp() {
  onClick("help", () => byId("help-dialog", "dialog").showModal());
  const load = async () =>
    showManual(JSON.parse(new TextDecoder().decode(await inflate(await lateScript("manual")))));
  byId("help").addEventListener("click", load, { once: true });
}

/** @param {Page[]} pages */
function showManual(pages) {
  const [body, search, menu] = [byId("manual-body"), byId("manual-search", "input"), byId("manual-pages")];
  /** @type {Section[]} */
  const sections = pages.flatMap((page) =>
    page.sections.map(({ id, title, html }) => {
      // The one place where the page takes markup, and it is the project's own.
      const element = Object.assign(h("section", { "data-id": id, tabindex: -1 }), { innerHTML: html });
      return { page, title, element, text: (element.textContent ?? "").replace(/\s+/g, " ") };
    }),
  );

  const manual = sections.filter(({ page }) => page.name !== "licences");

  const markPage = (/** @type {Page | undefined} */ page) => {
    pages.forEach((other, index) => {
      menu.children[index].setAttribute("aria-current", String(other === page));
    });
  };
  const open = (/** @type {Section} */ { page, element }) => {
    search.value = "";
    setText(byId("manual-count"), "");
    markPage(page);
    fill(
      body,
      sections.filter((it) => it.page === page).map((it) => it.element),
    );
    body.scrollTop = element.offsetTop;
  };
  const follow = (/** @type {string} */ id) => {
    const section = sections.find(({ element }) => element.dataset.id === id);
    if (section) open(section);
    return section;
  };

  fill(
    menu,
    pages.map(({ name, title }) => button(title, () => follow(name), { class: "quiet" })),
  );
  body.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    follow(link.dataset.to ?? "")?.element.focus({ preventScroll: true });
  });
  search.addEventListener("input", () => {
    const terms = search.value.toLowerCase().split(" ").filter(Boolean);
    if (terms.length === 0) return open(sections[0]);
    const weight = (/** @type {Section} */ { title, text }) =>
      text.toLowerCase().split(terms[0]).length + (title.toLowerCase().includes(terms[0]) ? 3 : 0);
    const found = manual.filter(({ text }) => terms.every((term) => text.toLowerCase().includes(term)));
    const best = found.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_RESULTS);
    markPage(undefined);
    setText(byId("manual-count"), found.length > 0 ? plural(found.length, "section") : "Nothing matches.");
    fill(
      body,
      best.map((section) => resultView(section, terms[0], () => open(section))),
    );
    body.scrollTop = 0;
  });
  open(sections[0]);
}

/**
 * @param {Section} section
 * @param {string} term
 * @param {() => void} open
 */
function resultView({ page, title, text }, term, open) {
  const start = text.toLowerCase().indexOf(term);
  const end = start + term.length;
  return h(
    "div",
    {},
    button(title === page.title ? title : `${page.title}: ${title}`, open, { class: "link" }),
    h(
      "p",
      { class: "note" },
      `${start > CONTEXT ? "…" : ""}${text.slice(Math.max(start - CONTEXT, 0), start)}`,
      h("mark", {}, text.slice(start, end)),
      `${text.slice(end, end + CONTEXT)}…`,
    ),
  );
}
