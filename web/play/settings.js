// The settings' controls, built from their declarations, and the advisor beside them.

import { button, byId, fill, h, option, redrawer, rich } from "../core/dom.js";
import { tabs } from "../core/tabs.js";

/** @import { App } from "../core/app.js" */
/** @import { Advice, AdviceCheck, Setting } from "../generated/wasm.js" */

/**
 * @param {App} app
 * @param {(check: AdviceCheck) => void} runCheck
 */
export function mountSettings(app, runCheck) {
  const labels = {
    "main-settings": "Settings",
    "more-settings": "More settings",
    advisor: "Advisor",
  };
  const panels = tabs("settings-tabs", labels, () => app.refresh());
  /** @type {Map<string, (value: string, idleness?: string) => void>} */
  const showValue = new Map();

  /**
   * @param {Setting} setting
   * @param {string} [key]
   */
  const control = (setting, key = setting.key) => {
    const { element, show } = settingControl(app, setting, key, key !== setting.key);
    showValue.set(key, show);
    return element;
  };
  let builtFor = "";
  app.on("declared", () => {
    const { settings, owners } = app.declared;
    if (JSON.stringify(settings) === builtFor) return;
    builtFor = JSON.stringify(settings);
    showValue.clear();
    // The student's own come first, where they will be seen.
    const isOwn = (/** @type {Setting} */ { key }) => Number(owners.some(([own]) => own === key));
    const overrides = settings.flatMap((setting) =>
      app.declared.overrides
        .filter(([, shared]) => shared === setting.key)
        .map(([key]) => control(setting, key)),
    );
    const main = settings.filter((it) => it.is_main).toSorted((a, b) => isOwn(b) - isOwn(a));
    fill(
      byId("main-settings"),
      main.length > 0
        ? main.map((it) => control(it))
        : [
            h(
              "p",
              { class: "note across" },
              ...rich("Each `setting` in the world or the behaviours gets a slider here."),
            ),
          ],
    );
    fill(byId("more-settings"), [
      ...settings.filter((it) => !it.is_main).map((it) => control(it)),
      overrides.length > 0 &&
        h("p", { class: "note across" }, "Overrides. An empty one follows the shared setting."),
      ...overrides,
    ]);
  });

  app.on(["declared", "shown"], () => {
    const owners = new Map(app.declared.owners);
    for (const control of byId("settings").querySelectorAll("fieldset")) {
      const { key = "" } = control.dataset;
      control.disabled = !app.shown.mayChange(key) && !app.shown.mayChange(owners.get(key) ?? key);
    }
  });

  const showAdvice = redrawer(
    byId("advisor"),
    (/** @type {[Advice | undefined, boolean]} */ [advice, isWork]) =>
      // An experiment always means the work, so it cannot test a viewing's bounds.
      advice ? adviceView(advice, isWork ? runCheck : undefined) : [],
  );
  app.on(["scenario", "work"], () => {
    const idle = new Map(app.scenario.idle);
    for (const [key, value] of app.scenario.values) showValue.get(key)?.(value, idle.get(key));
    const advice = app.session.advice();
    panels.offer("advisor", Boolean(advice));
    showAdvice([advice, app.shown === app.work]);
  });
}

/**
 * @param {App} app
 * @param {Setting} setting
 * @param {string} key
 * @param {boolean} isOverride
 */
function settingControl(app, setting, key, isOverride) {
  const id = `setting-${key}`;
  const help = `${setting.help}${setting.is_live ? "" : " Changing it restarts the run."} In links: ${key}.`;
  const field =
    setting.choices.length > 0
      ? h("select", { id }, ...setting.choices.map((choice) => option(choice, choice)))
      : h("input", {
          id,
          type: "text",
          inputmode: setting.min >= 0 && "decimal",
          autocomplete: "off",
          placeholder: isOverride && "shared",
        });
  const [top, step] = setting.slider;
  const label = isOverride ? key : setting.label;
  const hasSlider = field instanceof HTMLInputElement && !isOverride;
  const slider =
    hasSlider &&
    h("input", { type: "range", min: setting.min, max: top, step, "aria-label": `${label} slider` });
  const error = h("p", { class: "error", id: `${id}-error`, role: "alert" });
  const idle = h("p", { class: "note idleness", id: `${id}-idle` });
  field.setAttribute("aria-describedby", `${id}-error ${id}-idle ${id}-help`);

  let isTyping = false;
  const report = (/** @type {string | undefined} */ refusal) => {
    fill(error, rich(refusal ?? ""));
    field.setAttribute("aria-invalid", String(Boolean(refusal)));
  };
  field.addEventListener("input", () => {
    isTyping = true;
  });
  field.addEventListener("change", () => {
    isTyping = false;
    report(app.change({ kind: "setting", key, value: field.value }));
  });
  if (slider) {
    slider.addEventListener("input", () => {
      field.value = slider.value;
      report(app.change({ kind: "setting", key, value: slider.value, isDragged: true }));
    });
  }

  const aside = [setting.unit, setting.is_live ? "" : "restarts the run"].filter(Boolean).join("; ");
  const element = h(
    "fieldset",
    { class: "control", title: help, "data-key": key },
    h("span", {}, h("label", { for: id }, label), aside && h("small", {}, ` (${aside})`)),
    field,
    slider,
    h("p", { class: isOverride || setting.is_main ? "unseen" : "note", id: `${id}-help` }, setting.help),
    idle,
    error,
  );
  const show = (/** @type {string} */ value, idleness = "") => {
    element.classList.toggle("idle", Boolean(idleness));
    fill(idle, rich(idleness && `No effect ${idleness}.`));
    if (isTyping && field === document.activeElement) return;
    field.value = value;
    if (slider) slider.value = value;
    report(undefined);
  };
  return { element, show };
}

/**
 * @param {Advice} advice
 * @param {(check: AdviceCheck) => void} [runCheck]
 */
function adviceView({ preface, steps }, runCheck) {
  const items = steps.map(({ title, working, is_met, check }) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, title),
        is_met !== undefined &&
          h("span", { class: is_met ? "badge good" : "badge bad" }, is_met ? "met" : "not met"),
        h("p", {}, working),
      ),
      check &&
        runCheck &&
        button("Test it", () => runCheck(check), { class: "small", title: `Sweep ${check.vary}` }),
    ),
  );
  return [h("ul", { class: "list" }, ...items), h("p", { class: "note" }, preface)];
}
