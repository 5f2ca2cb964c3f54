// The Experiments view: starts what the form describes on the work, and shows its results as they come.

import { CONSTANTS } from "../core/constants.js";
import { byId, fill, onClick, option, rich, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { link_of_experiment } from "../generated/wasm.js";
import { linkBase } from "../sharing/share.js";
import { download } from "../sharing/transfer.js";
import { watch } from "../work/desk.js";
import { Design } from "./design.js";
import { Pool } from "./pool.js";
import { ReportView } from "./report.js";

/** @import { Experiment, NamedLink, ReportOptions, WorldInfo } from "../generated/wasm.js" */
/** @import { Doc } from "../work/doc.js" */

const CONFIDENCES = [90, 95, 99, 99.9, 99.995];

/**
 * Returns the way to run one of the advisor's checks.
 * @param {import("../core/app.js").App} app
 */
export function mountExperiments(app) {
  /** @type {{ doc: Doc, world: WorldInfo, scenario: string, summary: string, experiment: Experiment } | undefined} */
  let results;
  const design = new Design(app);
  const pool = new Pool(byId("experiment-progress"));
  const watchTrial = (/** @type {NamedLink} */ { link, name }) =>
    watch(app, link, name, results?.doc === app.work ? app.work.lesson : undefined);
  const linkOfResults = () => (results ? link_of_experiment(results.scenario, results.experiment) : "");
  const report = new ReportView(
    app,
    byId("experiment-report"),
    () => linkBase() + linkOfResults(),
    watchTrial,
  );
  const [metric, confidence, against] = ["metric", "confidence", "against"].map((id) => byId(id, "select"));

  /** @returns {ReportOptions} */
  const analysis = () => ({
    metric: metric.value,
    confidence: Number(confidence.value),
    stepwise: against.value === "previous",
  });

  const render = () => {
    byId("cancel-experiment").hidden = !pool.isBusy;
    report.render(analysis());
  };

  /**
   * @param {[key: string, label: string][]} measures
   * @param {ReportOptions} chosen
   */
  const offerAnalysis = (
    measures,
    { metric: key = "", confidence: level = CONSTANTS.confidence, stepwise },
  ) => {
    fill(
      metric,
      measures.map(([key, label]) => option(key, `${label} (${key})`)),
    );
    fill(
      confidence,
      [...new Set([...CONFIDENCES, level])].map((it) => option(String(it), `${it}%`)),
    );
    [metric.value, confidence.value, against.value] = [key, String(level), stepwise ? "previous" : "first"];
  };

  /** Says when the results are not those of the work as it is now. */
  const showOrigin = () => {
    if (app.view !== "experiments") return;
    const isStale =
      results && !results.experiment.reproduce && results.scenario !== app.work.session.fragment({});
    const whose = results?.doc.name ?? "an earlier scenario";
    const text = `These results are of ${whose}: ${results?.summary}. Start runs on your work as it is now.`;
    setText(byId("experiment-origin"), isStale ? text : "");
  };

  /**
   * Says whether it started.
   * @param {Doc} doc
   * @param {() => Experiment} describe
   */
  const run = (doc, describe) => {
    try {
      const world = app.worldOf(doc);
      const experiment = { ...describe() };
      const task = doc.session.experiment(experiment);
      const measures = task.measures();
      // The last choice of measure stands, unless it was of a variable that is gone.
      const last = results?.world.name === world.name ? analysis() : {};
      experiment.analysis ??= measures.some(([key]) => key === last.metric)
        ? last
        : { ...last, metric: undefined };
      pool.abandon();
      report.adopt(task);
      const { latest_summary, seed } = doc.session.view();
      results = {
        doc,
        world,
        experiment,
        scenario: doc.session.fragment({}),
        summary: `${latest_summary}, with seeds from ${seed}`,
      };
      offerAnalysis(measures, {
        ...experiment.analysis,
        metric: experiment.analysis.metric ?? world.headline,
      });
      fill(
        byId("watch-condition"),
        task.condition_names().map((name, index) => option(String(index), name)),
      );
      byId("watch-trial", "input").max = String(experiment.trials);
      byId("analysis").hidden = Boolean(experiment.reproduce);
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
  const start = (/** @type {() => Experiment} */ describe) => run(app.work, describe) && keepWithWork();

  onClick("start-experiment", () => start(() => design.read()));
  onClick("cancel-experiment", () => {
    pool.cancel();
    byId("start-experiment").focus();
  });
  byId("analysis").addEventListener("change", () => {
    if (results) results.experiment = { ...results.experiment, analysis: analysis() };
    keepWithWork();
    render();
  });
  onClick("conditions-csv", () => report.task && download("experiment.csv", report.task.csv(false)));
  onClick("trials-csv", () => report.task && download("trials.csv", report.task.csv(true)));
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
    const doc = app.viewing?.experiment ? app.viewing : app.work;
    const { experiment } = doc;
    if (experiment && results?.doc !== doc && doc.faults.length === 0) {
      if (results && linkOfResults() === doc.session.fragment({ experiment })) results.doc = doc;
      else run(doc, () => experiment);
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
    design.write({ vary: [vary] });
    start(() => ({ ...design.read(), analysis: { metric } }));
    app.show("experiments");
  };
}
