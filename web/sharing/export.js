// A plot's table, and the plot as SVG, PNG or CSV with a caption, for a written report.

import { byId, fill, h, setText } from "../core/dom.js";
import { tableView, turnTableBack } from "../core/table.js";
import { copy, download, fileName } from "./transfer.js";

const TABLE = "The numbers behind the plot";

/**
 * Frees `chart` when it has read it.
 * @param {import("../generated/wasm.js").Chart} chart
 * @param {string} caption
 */
export function exportChart(chart, caption) {
  const [title, svg, csv, table] = [chart.title(), chart.svg(), chart.csv(), chart.table()];
  chart.free();
  const name = fileName(title);
  setText(byId("export-title"), title);
  byId("export-caption", "textarea").value = caption;
  turnTableBack(TABLE);
  fill(byId("export-table"), [tableView(table, TABLE)]);
  byId("export-svg").onclick = () => download(`${name}.svg`, svg);
  byId("export-png").onclick = async () => download(`${name}.png`, await rasterise(svg));
  byId("export-csv").onclick = () => download(`${name}.csv`, csv);
  byId("export-copy").onclick = () => copy("Caption", caption);
  byId("export-dialog", "dialog").showModal();
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterise(svg) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = h("canvas", { width: image.naturalWidth * 1.5, height: image.naturalHeight * 1.5 });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
}
