// The editor of plans, behaviours and worlds: a real textarea over a layer of highlighted lines.

import { byId, isShown, onClick, redrawer, rich } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { deferred } from "../core/timing.js";
import { format_text, indent } from "../generated/wasm.js";
import { Breakpoints } from "./breakpoints.js";
import { mountCompletion } from "./completion.js";
import { Layer } from "./layer.js";
import { lineKeys } from "./line-keys.js";
import { behavioursMargins, planMargins } from "./margins.js";
import { mountProblems } from "./problems.js";
import { mountStarter } from "./recipes.js";
import { TextField } from "./text-field.js";
import { mountTextTabs } from "./text-tabs.js";
import { mountTree } from "./tree.js";
import { mountUndo } from "./undo.js";
import { mountVocabulary } from "./vocabulary.js";

/** @import { CaretHelp, Diagnostic, PlanView, Word } from "../generated/wasm.js" */

/** @param {Word} word */
const helpOn = ({ name, help }) => (help.startsWith(`\`${name}`) ? help : `\`${name}\`: ${help}`);

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountEditor(app, runner) {
  const panels = mountTextTabs(app);
  const layer = new Layer(byId("lines"), byId("editor"), byId("text"));
  const field = new TextField(app, byId("text", "textarea"), layer, panels.showText);
  const { textarea } = field;
  const breakpoints = new Breakpoints(app);
  const showProblems = mountProblems(app, field);
  const showTree = mountTree(field, breakpoints);
  const completion = mountCompletion(app, field);
  const showStarter = mountStarter(app, field);
  mountVocabulary(app, field);
  mountUndo(app, field);

  /** @type {PlanView | undefined} The running plan. */
  let plan;
  /** Whether the text is the running one, so that places in one are places in the other. */
  let isInStep = false;
  /** @type {Diagnostic[]} */
  let diagnostics = [];
  /** @type {import("./margins.js").Margins} */
  let margins = new Map();
  /** @type {string | undefined} */
  let shownFault;

  const check = () => {
    const { text, is_running } = app.session.text(app.editing.key);
    if (field.showText(text)) {
      completion.close();
      showHelp({ word: undefined, english: undefined });
    }
    diagnostics = app.session.diagnostics(app.editing.key);
    isInStep = is_running;
    layer.setText(text, app.editing.language);
    showStarter();
    layer.mark(
      "error",
      diagnostics.filter((it) => it.severity === "error").map((it) => it.span),
    );
    layer.mark(
      "warning",
      diagnostics.filter((it) => it.severity === "warning").map((it) => it.span),
    );
    layer.mark("match", []);
    followCaret.after(0);
    showActivity();
  };

  const showHelp = redrawer(
    byId("caret-help"),
    (/** @type {Pick<CaretHelp, "word" | "english">} */ { word, english }) =>
      rich([english, word && helpOn(word)].filter(Boolean).join(" ")),
  );
  // It reads the whole text, so it waits until the keystroke has been answered.
  const followCaret = deferred(() => {
    const help =
      textarea === document.activeElement
        ? app.session.help(app.editing.key, textarea.selectionStart)
        : undefined;
    layer.mark("match", help?.parens ?? []);
    if (help) showHelp({ word: help.word, english: help.english });
    layer.render();
  });

  const showActivity = () => {
    if (!isShown(byId("plan"))) return;
    const { key, species, language } = app.editing;
    const inspected = app.session.inspection();
    const creature =
      inspected?.is_current && !inspected.is_in_a && inspected.species === species ? inspected : undefined;
    const [reasons, stop] = [creature?.why.reasons ?? [], creature?.stop];
    const usage = language === "plan" ? app.session.usage(app.species) : [];
    const lines = language === "plan" ? undefined : app.session.lines(key);
    const spans = (/** @type {string} */ verdict) =>
      reasons.filter((it) => it.verdict === verdict).map((it) => it.span);
    const marks = lines
      ? { fired: creature?.lines, failed: stop && [stop], faulty: lines.fault && [lines.fault.span] }
      : { fired: spans("fired"), unready: spans("unready"), failed: spans("failed") };
    for (const kind of /** @type {const} */ (["fired", "unready", "failed", "faulty"]))
      layer.mark(kind, (isInStep && marks[kind]) || []);
    const all = lines ? behavioursMargins(lines) : plan && planMargins(plan, usage);
    margins = (isInStep && all) || new Map();
    layer.setGutter(margins, breakpoints.keys);
    layer.render();
    const fault = isInStep ? lines?.fault : undefined;
    showProblems(diagnostics, fault, isInStep);
    // A new fault is brought into view, but the text never moves under the user's keys.
    if (fault && fault.message !== shownFault && textarea !== document.activeElement)
      field.point(fault.span.start.offset);
    shownFault = fault?.message;
    if (plan && panels.isTreeShown()) showTree({ plan, usage, reasons, isInStep });
  };

  app.on(["scenario", "editing"], () => {
    textarea.readOnly = !app.shown.mayChange(app.editing.key);
    plan = app.editing.species === undefined ? undefined : app.session.plan_view(app.editing.species);
    field.keepingPlace(check);
  });
  app.on("typed", check);
  app.on("pointed", () => {
    const [words, start] = [app.pointedWords, textarea.value.indexOf(app.pointedWords)];
    if (start < 0) return notify(`The text no longer has \`${words}\`.`);
    // With no words, the lesson means that something is to be added.
    if (words) field.goTo(start, start + words.length);
    else field.goTo(textarea.value.length, textarea.value.length);
  });
  app.on(["slow", "breakpoints"], showActivity);

  let lastHalt = runner.halt;
  app.on("slow", () => {
    if (runner.halt === lastHalt) return;
    lastHalt = runner.halt;
    // A fault that has ended the run is brought into view, unless the user is typing elsewhere.
    const { key, language } = app.textOf("world");
    const isFaulty = runner.halt?.kind === "ended" && language === "world" && app.session.lines(key).fault;
    if (isFaulty && textarea !== document.activeElement) app.edit(key);
  });

  let caret = -1;
  document.addEventListener("selectionchange", () => {
    if (textarea !== document.activeElement || caret === textarea.selectionStart) return;
    caret = textarea.selectionStart;
    followCaret.after(0);
  });

  const toggleBreakpoint = (/** @type {number} */ line) => {
    app.settle();
    // A drive or step may go on over several lines.
    const entries = app.editing.language === "plan" ? plan?.outline.entries : [];
    const around = entries?.find(({ span }) => span.start.line <= line && line <= span.end.line);
    // In behaviours, a line that runs nothing, such as a header, stands for the next one that does.
    const next = [...margins].filter(([at, { keys }]) => at >= line && keys.length > 0).map(([at]) => at);
    const place =
      app.editing.language === "behaviours"
        ? Math.min(...next)
        : margins.has(line)
          ? line
          : around?.span.start.line;
    const [key] = margins.get(place ?? 0)?.keys ?? [];
    if (key) breakpoints.toggle(key);
  };
  byId("lines").addEventListener("click", (event) => toggleBreakpoint(layer.lineOf(event.target)));

  const editLines = lineKeys(app, field);
  textarea.addEventListener("keydown", (event) => {
    if (event.isComposing || completion.handleKey(event)) return;
    const { value, selectionStart } = textarea;
    if (editLines(event)) return event.preventDefault();
    if (event.key === "F9") toggleBreakpoint(value.slice(0, selectionStart).split("\n").length);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runner.toggle();
    else if (event.key === "Enter")
      field.type(`\n${" ".repeat(indent(app.editing.language, value, selectionStart))}`);
    else return;
    event.preventDefault();
  });

  onClick("plain-english", panels.showTree);
  onClick("format", () => {
    const tidy = format_text(app.editing.language, textarea.value);
    if (tidy === undefined) return notify("The text cannot be laid out until its syntax errors are fixed.");
    if (tidy === textarea.value) return notify("The layout is tidy already.");
    if (panels.isTreeShown()) panels.showText();
    if (app.changeOrSay({ kind: "text", key: app.editing.key, text: tidy })) field.point(0);
  });
}
