// Puts script, styles, worker and wasm into one file, under a policy that allows nothing else.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { manual } from "./manual.js";

/** @param {string} entry */
function bundle(entry) {
  const target = ["es2022", "safari16.4", "ios16.4"];
  return buildSync({ entryPoints: [entry], bundle: true, minify: true, target, write: false }).outputFiles[0]
    .text;
}

/**
 * In ASCII, as esbuild's output is. One wider character would have the browser hold the engine's text at twice the size.
 * @param {string} path
 */
const markup = (path) =>
  readFileSync(path, "utf8").replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const script = bundle("web/main.js");
const style = bundle("web/styles/main.css");
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const [wasm, files] = ["wasm", "files"].map((name) =>
  readFileSync(`web/generated/${name}_bg.wasm.gz`, "base64"),
);

/** @type {Record<string, string>} */
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
  style: `<style>${style}</style>`,
  dialogs: markup("web/dialogs.html"),
  scripts: [
    `<script type="text/plain" id="wasm">${wasm}</script>`,
    `<script type="text/plain" id="worker">${bundle("web/worker.js")}</script>`,
    `<script>${script}</script>`,
    // Last, so that the first frame need not wait for them to arrive.
    `<script type="text/plain" id="files">${files}</script>`,
    `<script type="text/plain" id="manual">${gzipSync(JSON.stringify(manual())).toString("base64")}</script>`,
  ].join("\n"),
};
const page = markup("web/index.html").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`Wrote dist/index.html: ${Math.round(gzipSync(page).length / 1000)} kB gzipped`);
