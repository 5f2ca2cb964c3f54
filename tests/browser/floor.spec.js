// The built page uses nothing that the README's oldest browsers lack, by MDN's compatibility data.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "@playwright/test";
import { parse, walk } from "css-tree";
import { PAGE_FILE } from "../support/programs.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const [, chrome, firefox, safari] = /Chrome ([\d.]+), Firefox ([\d.]+) or Safari ([\d.]+\d)/.exec(
  readFileSync("README.md", "utf8"),
);
const FLOOR = { chrome, firefox, safari, safari_ios: safari };

/** Where these are missing, the page looks a little plainer and works the same. */
const OPTIONAL_CSS = [
  "break-after",
  "cursor",
  "field-sizing",
  "forced-color-adjust",
  "resize",
  "scrollbar-width",
  "selection",
  "text-size-adjust",
];

/** The styles give each of these beside the other browsers' spelling of it. */
const SPELLED_TWICE = ["-moz-range-thumb", "-webkit-slider-thumb", "print-color-adjust"];

/** The browsers at the floor that lack a feature. */
function lacking(feature) {
  const has = (floor) => (it) =>
    !it.flags &&
    !it.prefix &&
    !it.alternative_name &&
    isAtMost(it.version_added, floor) &&
    !isAtMost(it.version_removed, floor);
  const isAtMost = (version, floor) =>
    typeof version === "string" &&
    version.replace("≤", "").localeCompare(floor, "en", { numeric: true }) <= 0;
  const support = feature?.__compat?.support;
  return Object.keys(FLOOR).filter(
    (name) => support?.[name] && ![support[name]].flat().some(has(FLOOR[name])),
  );
}

function cssFaults(css) {
  const [faults, { properties, selectors, types, "at-rules": rules }] = [new Set(), data.css];
  const check = (name, feature) =>
    lacking(feature).length > 0 && faults.add(`${name} in ${lacking(feature)}`);
  walk(parse(css), function ({ type, name, property, value, unit }) {
    const owner = this.declaration?.property ?? property;
    if ([...OPTIONAL_CSS, ...SPELLED_TWICE].includes(owner ?? name)) return;
    if (type === "Declaration") check(property, properties[property]);
    if (type === "Identifier") check(`${owner}: ${name}`, properties[owner]?.[name]);
    if (type === "Function") check(`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name]);
    if (type === "Dimension") check(unit, types.length[unit]);
    if (type === "Atrule") check(`@${name}`, rules[name]);
    if (type === "Feature") check(`(${name})`, rules.media[name]);
    if (/^Pseudo/.test(type)) check(`:${name}`, selectors[name]);
    if (type === "NestingSelector") check("nesting", selectors.nesting);
    // The data files these under names that are not in the text.
    if (property === "text-decoration" && value.children.size > 1)
      check("text-decoration with several values", properties[property]["includes_color-and-style"]);
    if (type === "Operator" && owner === "content")
      check("content with a slash", properties.content.alt_text);
  });
  return [...faults];
}

/** A member is known only by its name, so it counts where nothing of that name is old enough. */
function scriptFaults(script) {
  const { builtins } = data.javascript;
  const owners = [data.api, builtins, builtins.Intl, data.webassembly.api].flatMap(Object.values);
  const members = new Map();
  for (const [name, feature] of owners.flatMap(Object.entries)) {
    const plain = name.replace(/_static$/, "");
    members.set(plain, [...(members.get(plain) ?? []), feature]);
  }
  // Our own fields are written somewhere too.
  const isOurs = (name) => new RegExp(`[{,;}]((get|async) )?${name}[:(,}=]`).test(script);
  const called = new Set(Array.from(script.matchAll(/\.([a-z]\w{3,})\(/g), ([, name]) => name));
  const isNew = (name) => members.get(name)?.every((feature) => lacking(feature).length > 0);
  const globals = new Set(script.match(/(?<![\w.$"`])[A-Z][A-Za-z\d]{3,}(?=[.(])|(?<=new )[A-Z]\w{3,}/g));
  const statics = Array.from(script.matchAll(/\b([A-Z][A-Za-z\d]{2,})\.(\w+)\(/g), ([, owner, name]) => [
    owner,
    name,
  ]);
  const described = (name) => data.api[name] ?? data.javascript.builtins[name];
  return [
    ...[...called].filter((name) => isNew(name) && !isOurs(name)),
    ...[...globals].filter((name) => lacking(described(name)).length > 0),
    ...statics
      .filter(
        ([owner, name]) =>
          lacking(described(owner)?.[name] ?? described(owner)?.[`${name}_static`]).length > 0,
      )
      .map((it) => it.join(".")),
  ];
}

test("the styles and the script keep to the browser floor", () => {
  const page = readFileSync(PAGE_FILE, "utf8");
  expect(cssFaults(/<style>(.*?)<\/style>/s.exec(page)[1])).toEqual([]);
  expect(scriptFaults(/<script>(.*?)<\/script>/s.exec(page)[1])).toEqual([]);
});

test("the check knows what is too new", () => {
  expect(cssFaults("a { text-decoration: underline wavy red; color: light-dark(red, blue) }")).toEqual(
    ["text-decoration with several values", "text-decoration: wavy", "light-dark()"].map((it) =>
      expect.stringContaining(it),
    ),
  );
  expect(scriptFaults("x.isSubsetOf(y); Object.groupBy(z); new Highlight()")).toEqual(
    expect.arrayContaining(["isSubsetOf", "Object.groupBy", "Highlight"]),
  );
});
