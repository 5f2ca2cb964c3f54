// Save data: a series or a trace of the run on show, made a slice at a time.

import { byId, fill, onClick, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { nextTask } from "../core/timing.js";
import { RawData } from "../generated/wasm.js";
import { csvFile, download, fileName } from "./transfer.js";

const SLICE_MS = 40;

/** @param {import("../core/app.js").App} app */
export function mountRawData(app) {
  const [dialog, bar] = [byId("data-dialog", "dialog"), byId("data-progress", "progress")];
  const [ticks, every, trials] = ["ticks", "every", "trials"].map((id) => byId(`data-${id}`, "input"));
  /** @type {RawData | undefined} Closing the dialog gives it up. */
  let underway;

  const setUnderway = (/** @type {RawData | undefined} */ data) => {
    underway = data;
    bar.hidden = byId("data-stop").hidden = !data;
    bar.value = 0;
    fill(byId("data-error"), []);
  };
  dialog.addEventListener("close", () => setUnderway(undefined));
  onClick("data-stop", () => setUnderway(undefined));
  onClick("save-data", () => {
    byId("save-dialog", "dialog").close();
    const length = Number(new Map(app.scenario.values).get("ticks"));
    ticks.placeholder = String(Math.max(app.session.status().tick, length));
    dialog.showModal();
  });

  onClick("data-download", async () => {
    const subject = byId("data-trace", "input").checked ? "trace" : "series";
    /** @type {RawData | undefined} */
    let data;
    try {
      app.settle();
      data = new RawData(app.session, {
        subject,
        ticks: ticks.value || ticks.placeholder,
        every: every.value,
        trials: trials.value,
      });
      setUnderway(data);
      const parts = [new Blob([data.header()])];
      for (let rows = data.advance(SLICE_MS); rows; rows = data.advance(SLICE_MS)) {
        // The browser can keep a Blob on disk.
        parts.push(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (rows)]));
        bar.value = data.progress();
        await nextTask();
        if (underway !== data) return;
      }
      dialog.close();
      download(`${fileName(app.scenario.title || app.world.title)}-${subject}.csv`, csvFile(parts));
    } catch (error) {
      setUnderway(undefined);
      fill(byId("data-error"), rich(complaint(error)));
    } finally {
      data?.free();
    }
  });
}
