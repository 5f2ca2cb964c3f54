// A lesson's predictions: asking for them, and saying how they came out.

import { fill, h, rich } from "../core/dom.js";
import { progressOf, record } from "../work/progress.js";

/** @import { Prediction } from "../generated/wasm.js" */
/** @import { Lesson } from "../work/progress.js" */

/** A step's first prediction is filed under the step's number, and its second under `3.1`. */
const keyOf = (/** @type {number} */ step, /** @type {number} */ index) =>
  index ? `${step}.${index}` : `${step}`;

/**
 * @param {Lesson} lesson
 * @param {number} step
 */
export function hasPredicted(lesson, step) {
  return lesson.steps[step].predictions.every(
    (_, index) => keyOf(step, index) in progressOf(lesson).predictions,
  );
}

/**
 * On the last step there is no later one to hold the answer, so it follows at once.
 * @param {Lesson} lesson
 * @param {number} step
 * @param {number} index
 * @param {() => void} onChoose
 */
export function predictionView(lesson, step, index, onChoose) {
  const [prediction, key] = [lesson.steps[step].predictions[index], keyOf(step, index)];
  const answer = step === lesson.steps.length - 1 && h("div", { role: "status" });
  const showAnswer = () => answer && fill(answer, [verdict(prediction, progressOf(lesson).predictions[key])]);
  const labels = prediction.choices.map((text, choice) => {
    const checked = choice === progressOf(lesson).predictions[key];
    const radio = h("input", { type: "radio", name: `prediction-${key}`, checked });
    radio.addEventListener("change", () => {
      record(lesson, { predictions: { ...progressOf(lesson).predictions, [key]: choice } });
      showAnswer();
      onChoose();
    });
    return h("label", { class: "choice" }, radio, h("span", {}, ...rich(text)));
  });
  showAnswer();
  return h("fieldset", { class: "stack" }, h("legend", {}, "Your prediction"), ...labels, answer);
}

/**
 * For the last step: how each prediction before it came out.
 * @param {Lesson} lesson
 */
export function verdicts(lesson) {
  const { predictions: chosen } = progressOf(lesson);
  const hasSeveral = lesson.steps.flatMap((step) => step.predictions).length > 1;
  return lesson.steps
    .slice(0, -1)
    .flatMap(({ predictions }, step) =>
      predictions.map((it, index) => verdict(it, chosen[keyOf(step, index)], hasSeveral ? it.question : "")),
    );
}

/**
 * @param {Prediction} prediction
 * @param {number | undefined} chosen
 */
function verdict({ choices, answers }, chosen, question = "") {
  if (chosen === undefined || answers.length === 0 || !choices[chosen]) return undefined;
  const isRight = answers.includes(chosen);
  const sentence = (/** @type {number} */ choice) => choices[choice].replace(/[^.!?]$/, "$&.");
  const text = isRight
    ? `You predicted it: ${sentence(chosen)}`
    : `You predicted: ${sentence(chosen)} What happens: ${answers.map(sentence).join(" ")}`;
  return h(
    "p",
    { class: isRight ? "callout good" : "callout" },
    question && h("strong", {}, ...rich(`${question} `)),
    ...rich(text),
  );
}
