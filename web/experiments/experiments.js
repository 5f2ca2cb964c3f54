// The Experiments view: starts what the form describes on the work, and shows its results as they come.

import { byId, fill, onClick, option, redrawer, rich, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { notify } from "../core/notices.js";
import { nextTask } from "../core/timing.js";
import { link_of_experiment, Task } from "../generated/wasm.js";
import { linkBase } from "../sharing/links.js";
import { csvFile, download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { Design } from "./design.js";
import { Pool } from "./pool.js";
import { ReportView } from "./report.js";
import { ResultControls } from "./result-controls.js";

/** @import { Experiment, NamedLink, WorldInfo } from "../generated/wasm.js" */
/** @import { Doc } from "../work/doc.js" */
/** @typedef {{ doc: Doc, world: WorldInfo, scenario: string, summary: string }} Origin What an experiment runs on. */

const isSweep = (/** @type {Experiment} */ { reproduce, search }) => !reproduce && !search;
const factorsOf = (/** @type {Experiment} */ { vary = [] }) => vary.map((it) => it.split("=")[0]).join();

/**
 * Returns the way to run one of the advisor's checks.
 * @param {import("../core/app.js").App} app
 */
export function mountExperiments(app) {
  /** @type {Origin & { experiment: Experiment } | undefined} */
  let results;
  /** @type {WeakSet<Doc>} Viewings that were open at a Start, and so no longer bring their own experiment. */
  const passedOver = new WeakSet();
  /** @type {WeakSet<Doc>} Viewings of the results' own trials. */
  const trials = new WeakSet();
  const originOf = (/** @type {Doc} */ doc) => {
    const { latest_summary, seed } = doc.session.view();
    const summary = `${latest_summary}, with seeds from ${seed}`;
    return { doc, world: app.worldOf(doc), scenario: doc.session.fragment({}), summary };
  };
  const design = new Design(app);
  const pool = new Pool(byId("experiment-progress"));
  const watchTrial = (/** @type {NamedLink} */ { link, name }) => {
    watch(app, link, name, results?.doc === app.work ? app.work.lesson : undefined);
    if (app.viewing) trials.add(app.viewing);
  };
  const linkOfResults = () => (results ? link_of_experiment(results.scenario, results.experiment) : "");
  const report = new ReportView(
    app,
    byId("experiment-report"),
    () => linkBase() + linkOfResults(),
    watchTrial,
  );
  const analysis = new ResultControls(() => {
    if (!results || !report.task) return;
    const experiment = { ...results.experiment, analysis: analysis.options };
    // A very large sweep is sampled over time only once that is asked for.
    if (analysis.options.over_time && !report.task.is_sampled()) {
      if (!run(results, () => experiment)) analysis.options = results.experiment.analysis ?? {};
    } else results.experiment = experiment;
    analysis.show(report.task, results.world.headline);
    keepWithWork();
    render();
  });

  const render = () => {
    const { task } = report;
    byId("cancel-experiment").hidden = !pool.isBusy;
    showApply();
    // Each round of a search has its own.
    if (task) showConditions(task.condition_names());
    byId("watch-trial", "input").max = String(task?.trial_count());
    report.render(results?.experiment.analysis);
  };
  /** What a search's best would go into, if that is in its world. */
  const subject = () => {
    const doc = app.viewing && results?.doc === app.viewing ? app.viewing : app.work;
    return app.worldOf(doc).name === results?.world.name ? doc : undefined;
  };
  const showApply = () =>
    byId("apply-best").toggleAttribute("hidden", !(subject() && report.task?.finding()));
  const showConditions = redrawer(byId("watch-condition"), (/** @type {string[]} */ names) =>
    names.map((name, index) => option(String(index), name)),
  );

  /** Says when the results are not those of the work as it is now. */
  const showOrigin = () => {
    if (app.view !== "experiments") return;
    showApply();
    const isStale =
      results && !results.experiment.reproduce && results.scenario !== app.work.session.fragment({});
    const whose = results?.doc.name ?? "an earlier scenario";
    const text = `These results are of ${whose}: ${results?.summary}. Start runs on your work as it is now.`;
    setText(byId("experiment-origin"), isStale ? text : "");
  };

  /**
   * Says whether it started.
   * @param {Origin} origin
   * @param {() => Experiment} describe
   */
  const run = (origin, describe) => {
    try {
      const experiment = { ...describe() };
      const isSequel = isSweep(experiment) && results?.world.name === origin.world.name;
      const last =
        results && isSequel
          ? analysis.carriedOver(factorsOf(experiment) === factorsOf(results.experiment))
          : {};
      const task = new Task(origin.scenario, { analysis: { ...last, metric: undefined }, ...experiment });
      // The last choice of measure stands, unless it was of a variable that is gone.
      const isKnown = task.measures().some(([key]) => key === last.metric);
      experiment.analysis ??= isKnown ? last : { ...last, metric: undefined };
      pool.abandon();
      report.adopt(task);
      results = { ...origin, experiment };
      analysis.options = experiment.analysis ?? {};
      analysis.show(task, origin.world.headline);
      byId("analysis").hidden = !isSweep(experiment);
      byId("trials-csv").hidden = Boolean(experiment.search);
      setText(byId("cancel-experiment"), experiment.search ? "Stop" : "Cancel");
      byId("result-tools").hidden = false;
      fill(byId("experiment-error"), []);
      pool.run(task, render);
      showOrigin();
      return true;
    } catch (error) {
      fill(byId("experiment-error"), rich(complaint(error)));
      return false;
    }
  };

  const keepWithWork = () => {
    if (results?.doc === app.work)
      app.change({ kind: "experiment", experiment: results.experiment }, app.work);
  };
  const start = async (/** @type {() => Experiment} */ describe) => {
    // A file that is on its way is of the results that this would replace.
    await pool.pause;
    if (!run(originOf(app.work), describe)) return;
    keepWithWork();
    if (app.viewing) passedOver.add(app.viewing);
  };

  onClick("start-experiment", () => start(() => design.read()));
  onClick("cancel-experiment", () => {
    pool.cancel(results?.experiment.search && "Stopped.");
    byId("start-experiment").focus();
  });
  const saveCsv = async (/** @type {string} */ name, /** @type {boolean} */ perTrial) => {
    const { task } = report;
    const parts = [];
    for (let part = task?.csv(perTrial, 0); part; part = task?.csv(perTrial, parts.length)) {
      parts.push(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (part)]));
      await nextTask();
      if (task !== report.task) return notify(`Other results have come, so ${name} was not saved.`);
    }
    download(name, csvFile(parts));
  };
  onClick("conditions-csv", () => pool.pauseFor(saveCsv("experiment.csv", false)));
  onClick("trials-csv", () => pool.pauseFor(saveCsv("trials.csv", true)));
  onClick("apply-best", () => {
    const [doc, finding] = [subject(), report.task?.finding()];
    if (!doc || !finding || !results) return;
    if (doc !== app.shown) app.open({});
    const faults = finding.best
      .map(([key, value]) => app.change({ kind: "setting", key, value }, doc))
      .filter(Boolean);
    // Its link must still repeat the search that found them.
    const { experiment } = results;
    app.change(
      {
        kind: "experiment",
        experiment: { ...experiment, search: { ...experiment.search, from: finding.start } },
      },
      doc,
    );
    app.show("play");
    notify(faults[0] ?? `Applied \`${finding.name}\`.`, { isFault: faults.length > 0 });
  });
  byId("experiment-kinds").addEventListener("change", () => fill(byId("experiment-error"), []));
  byId("experiment-kinds").parentElement?.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) start(() => design.read());
  });
  onClick("watch", () => {
    const [condition, trial] = [
      byId("watch-condition", "select").selectedIndex,
      byId("watch-trial", "input"),
    ];
    if (report.task && trial.reportValidity())
      watchTrial(report.task.trial(condition, Number(trial.value || 1) - 1));
  });

  // An experiment that came with a link or a draft runs when it is first looked at.
  app.on("view", () => {
    if (app.view !== "experiments") return;
    const { viewing } = app;
    const doc = viewing?.experiment && !passedOver.has(viewing) ? viewing : app.work;
    const { experiment } = doc;
    const isAtTrial = viewing && trials.has(viewing);
    if (experiment && !isAtTrial && results?.doc !== doc && doc.faults.length === 0) {
      if (results && linkOfResults() === doc.session.fragment({ experiment })) results.doc = doc;
      else run(originOf(doc), () => experiment);
    }
    showOrigin();
  });
  app.on(["changed", "work"], () => {
    fill(byId("experiment-error"), []);
    showOrigin();
  });
  app.on(["crashed", "forgotten"], () => {
    pool.abandon();
    results = undefined;
    for (const id of ["experiment-progress", "experiment-origin"]) fill(byId(id), []);
    for (const id of ["result-tools", "cancel-experiment"]) byId(id).hidden = true;
  });

  return (/** @type {import("../generated/wasm.js").AdviceCheck} */ { vary, metric }) => {
    app.show("experiments");
    design.write({ vary: [vary] });
    start(() => ({ ...design.read(), analysis: { metric } }));
  };
}
