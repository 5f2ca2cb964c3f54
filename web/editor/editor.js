// The plan editor: a real textarea over a layer of highlighted lines.

import { byId, isShown, onClick, renderer, rich } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { segments, tabs } from "../core/tabs.js";
import { deferred } from "../core/timing.js";
import { format_plan, indent } from "../generated/wasm.js";
import { Breakpoints } from "./breakpoints.js";
import { mountCompletion } from "./completion.js";
import { Layer } from "./layer.js";
import { lineKeys } from "./line-keys.js";
import { mountProblems } from "./problems.js";
import { TextField } from "./text-field.js";
import { mountTree } from "./tree.js";
import { mountUndo } from "./undo.js";
import { mountVocabulary } from "./vocabulary.js";

/** @import { CaretHelp, PlanView } from "../generated/wasm.js" */

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountEditor(app, runner) {
  const panels = tabs("plan-tabs", { editor: "Plan", tree: "Tree" }, () => app.refresh());
  const layer = new Layer(byId("lines"), byId("editor"));
  const field = new TextField(app, byId("text", "textarea"), layer, () => panels.choose("editor"));
  const { textarea } = field;
  const breakpoints = new Breakpoints(app);
  const showProblems = mountProblems(app, field);
  const tree = mountTree(field, breakpoints);
  const completion = mountCompletion(app, field);
  mountVocabulary(app, field);
  mountUndo(app, field);

  /** @type {PlanView | undefined} The running plan. */
  let plan;
  /** Whether the text is the running plan's, so that places in one are places in the other. */
  let isInStep = false;

  const check = () => {
    const { text, is_running } = app.session.text(app.editing.key);
    if (field.showText(text)) {
      completion.close();
      showHelp({ word: undefined, english: undefined });
    }
    const diagnostics = app.session.diagnostics(app.editing.key);
    isInStep = is_running;
    layer.setText(text);
    layer.mark(
      "error",
      diagnostics.filter((it) => it.severity === "error").map((it) => it.span),
    );
    layer.mark(
      "warning",
      diagnostics.filter((it) => it.severity === "warning").map((it) => it.span),
    );
    showProblems(diagnostics, Boolean(plan?.is_stand_in));
    layer.mark("match", []);
    followCaret.after(0);
    showActivity();
  };

  const showHelp = renderer(
    byId("caret-help"),
    (/** @type {Pick<CaretHelp, "word" | "english">} */ { word, english }) =>
      rich([english, word && `\`${word.name}\`: ${word.help}`].filter(Boolean).join(" ")),
  );
  // It reads the whole text, so it waits until the keystroke has been answered.
  const followCaret = deferred(() => {
    const help =
      textarea === document.activeElement
        ? app.session.help(textarea.value, textarea.selectionStart)
        : undefined;
    layer.mark("match", help?.parens ?? []);
    if (help) showHelp({ word: help.word, english: help.english });
    layer.render();
  });

  const showActivity = () => {
    if (!plan || !isShown(byId("plan"))) return;
    const usage = app.session.usage(app.editing.species);
    const creature = app.session.inspection();
    const reasons =
      creature?.is_current && !creature.is_in_a && creature.species === app.editing.species
        ? creature.why.reasons
        : [];
    const spans = (/** @type {string} */ verdict) =>
      reasons.filter((it) => isInStep && it.verdict === verdict).map((it) => it.span);
    layer.mark("fired", spans("fired"));
    layer.mark("unready", spans("unready"));
    layer.mark("failed", spans("failed"));
    layer.setGutter(isInStep ? plan : undefined, usage, breakpoints.keys);
    layer.render();
    if (panels.current() === "tree") tree.update(plan, usage, reasons, isInStep);
  };

  app.on(["scenario", "editing"], () => {
    const { texts } = app.world;
    const names = texts.map(({ species_key: name }) => name[0].toUpperCase() + name.slice(1));
    segments(byId("species"), names.length > 1 ? names : [], texts.indexOf(app.editing), (index) =>
      app.edit(texts[index].key),
    );
    byId("species")
      .querySelectorAll("button")
      .forEach((segment, index) => {
        segment.classList.toggle("broken", app.scenario.broken.includes(texts[index].key));
      });
    textarea.readOnly = !app.shown.mayChange(app.editing.key);
    plan = app.session.plan_view(app.editing.species);
    field.keepingPlace(check);
  });
  app.on("typed", check);
  app.on(["slow", "breakpoints"], showActivity);

  let caret = -1;
  document.addEventListener("selectionchange", () => {
    if (textarea !== document.activeElement || caret === textarea.selectionStart) return;
    caret = textarea.selectionStart;
    followCaret.after(0);
  });

  const toggleBreakpoint = (/** @type {number} */ line) => {
    app.settle();
    const index =
      isInStep && plan
        ? plan.outline.entries.findIndex(({ span }) => span.start.line <= line && line <= span.end.line)
        : -1;
    if (plan && index >= 0) breakpoints.toggle(plan.keys[index]);
  };
  byId("lines").addEventListener("click", (event) => toggleBreakpoint(layer.lineOf(event.target)));

  const editLines = lineKeys(field);
  textarea.addEventListener("keydown", (event) => {
    if (event.isComposing || completion.handleKey(event)) return;
    const { value, selectionStart } = textarea;
    if (editLines(event)) return event.preventDefault();
    if (event.key === "F9") toggleBreakpoint(value.slice(0, selectionStart).split("\n").length);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runner.toggle();
    else if (event.key === "Enter") field.type(`\n${" ".repeat(indent(value, selectionStart))}`);
    else return;
    event.preventDefault();
  });

  onClick("plain-english", () => panels.choose("tree"));
  onClick("format", () => {
    const tidy = format_plan(textarea.value);
    if (tidy === undefined) return notify("The text cannot be laid out until its syntax errors are fixed.");
    if (tidy === textarea.value) return notify("The layout is tidy already.");
    field.replace(0, textarea.value.length, tidy, 0);
  });
}
