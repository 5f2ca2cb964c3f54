// The Experiments view: starts what the form describes, and shows its results as they come.

import { byId, fill, onClick, option, rich } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { linkBase } from "../sharing/share.js";
import { download } from "../sharing/transfer.js";
import { Design } from "./design.js";
import { Pool } from "./pool.js";
import { ReportView } from "./report.js";

/** @import { Analysis, Experiment } from "../generated/wasm.js" */

const CONFIDENCES = [90, 95, 99, 99.9, 99.995];

/**
 * Returns the way to run one of the advisor's checks.
 * @param {import("../core/app.js").App} app
 */
export function mountExperiments(app) {
  const design = new Design(app);
  const pool = new Pool(byId("experiment-progress"));
  const report = new ReportView(
    app,
    byId("experiment-report"),
    () => linkBase() + app.session.fragment(app.linkOptions()),
  );
  const [metric, confidence, against] = ["metric", "confidence", "against"].map((id) => byId(id, "select"));
  let worldOfResults = "";

  /** @returns {Analysis} */
  const analysis = () => ({
    metric: metric.value,
    confidence: Number(confidence.value),
    stepwise: against.value === "previous",
  });

  const render = () => {
    byId("cancel-experiment").hidden = !pool.isBusy;
    report.render(analysis());
  };

  /** @param {Analysis} chosen */
  const offerAnalysis = ({ metric: key = app.world.headline, confidence: level = 95, stepwise }) => {
    fill(
      metric,
      [...app.world.metrics, { key: "ticks", title: "Length of the run" }].map((it) =>
        option(it.key, `${it.title} (${it.key})`),
      ),
    );
    fill(
      confidence,
      [...new Set([...CONFIDENCES, level])].map((it) => option(String(it), `${it}%`)),
    );
    [metric.value, confidence.value, against.value] = [key, String(level), stepwise ? "previous" : "first"];
  };

  /** @param {() => Experiment} describe */
  const start = (describe) => {
    app.flush();
    try {
      const experiment = { analysis: worldOfResults === app.world.name ? analysis() : {}, ...describe() };
      const work = app.session.experiment(experiment);
      pool.abandon();
      report.adopt(work);
      [app.experiment, app.experimentBase, worldOfResults] = [
        experiment,
        app.session.fragment({}),
        app.world.name,
      ];
      offerAnalysis(experiment.analysis);
      fill(
        byId("watch-condition"),
        work.condition_names().map((name, index) => option(String(index), name)),
      );
      byId("watch-trial", "input").max = String(experiment.trials);
      byId("analysis").hidden = Boolean(experiment.reproduce);
      byId("result-tools").hidden = false;
      fill(byId("experiment-error"), []);
      pool.run(work, render);
      app.emit("changed");
    } catch (error) {
      fill(byId("experiment-error"), rich(complaint(error)));
    }
  };

  onClick("start-experiment", () => start(() => design.read()));
  onClick("cancel-experiment", () => {
    pool.cancel();
    byId("start-experiment").focus();
  });
  byId("analysis").addEventListener("change", () => {
    app.experiment = { ...app.experiment, analysis: analysis() };
    app.emit("changed");
    render();
  });
  onClick("conditions-csv", () => report.work && download("experiment.csv", report.work.csv(false)));
  onClick("trials-csv", () => report.work && download("trials.csv", report.work.csv(true)));
  onClick("watch", () => {
    const trial = byId("watch-trial", "input");
    const link =
      trial.reportValidity() &&
      report.work?.trial_link(byId("watch-condition", "select").selectedIndex, Number(trial.value || 1) - 1);
    if (link) app.open(link, { keepLesson: true });
  });

  app.on("opened", () => {
    const experiment = app.opened?.experiment;
    // Coming Back from one of its trials must not run it all again.
    const shown =
      report.work && app.session.fragment({ experiment: app.experiment, scenario: app.experimentBase });
    if (!experiment || shown === app.session.fragment({ experiment })) return;
    design.write(experiment);
    if (app.opened?.faults.length === 0) start(() => experiment);
  });
  app.on("crashed", () => pool.abandon());

  return (/** @type {import("../generated/wasm.js").AdviceCheck} */ { vary, metric }) => {
    design.write({ vary: [vary] });
    app.show("experiments");
    start(() => ({ ...design.read(), analysis: { metric } }));
  };
}
