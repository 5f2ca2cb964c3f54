// Turns `docs/` into the manual that Help shows, in the order of the README's table.

import { readFileSync } from "node:fs";
import { Marked } from "marked";

/** As GitHub makes an anchor of a heading. */
const anchor = (/** @type {string} */ heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w\s-]/g, "")
    .replace(/\s/g, "-");

/** @returns {import("./help/help.js").Page[]} */
export function manual() {
  const contents = readFileSync("README.md", "utf8").split("## Manual")[1];
  const names = Array.from(contents.matchAll(/\(docs\/([\w-]+)\.md\)/g), ([, name]) => name);
  const pages = names.map((name) => {
    const markdown = markdownOf(name);
    /** @type {{ id: string, title: string, tokens: import("marked").Token[] }[]} */
    const sections = [];
    for (const token of markdown.lexer(readFileSync(`docs/${name}.md`, "utf8"))) {
      if (token.type === "heading") {
        const id = sections.length > 0 ? `${name}#${anchor(token.text)}` : name;
        sections.push({ id, title: token.text.replaceAll("`", ""), tokens: [] });
        // Under the dialog's own heading.
        token.depth += 2;
      }
      sections[sections.length - 1].tokens.push(token);
    }
    const html = (/** @type {import("marked").Token[]} */ tokens) =>
      markdown
        .parser(tokens)
        .replaceAll("<table>", '<div class="table" tabindex="0" role="group" aria-label="Table"><table>')
        .replaceAll("</table>", "</table></div>");
    return {
      name,
      title: sections[0].title,
      sections: sections.map(({ id, title, tokens }) => ({ id, title, html: html(tokens) })),
    };
  });
  return [...pages, licences()];
}

function licences() {
  const [name, title] = ["licences", "Licences"];
  // Their words are plain text, so all that Markdown would heed is escaped.
  const notices = readFileSync("web/generated/notices.txt", "utf8")
    .replace(/^[ \t]+/gm, "")
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/^(\\=){4} /gm, "#### ");
  const html = new Marked({ gfm: false }).parse(`### ${title}\n\n${notices}`, { async: false });
  return { name, title, sections: [{ id: name, title, html }] };
}

/**
 * The page makes no request, so there are no images, and links go only to other parts of the manual.
 * @param {string} name
 */
function markdownOf(name) {
  return new Marked({
    renderer: {
      image: () => "",
      html: () => "",
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const place = /^(?:([\w-]+)\.md)?(#.+)?$/.exec(href);
        return place ? `<a href="#" data-to="${place[1] ?? name}${place[2] ?? ""}">${text}</a>` : text;
      },
    },
  });
}
