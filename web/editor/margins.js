// What stands beside each line of a running text: its share of the ticks, and its breakpoints.

/** @import { LinesView, PlanView } from "../generated/wasm.js" */
/** @import { Sides } from "./shares.js" */

/**
 * `keys` are the breakpoints that the line can hold. A click sets the first.
 * @typedef {Map<number, { tone: string, sides: Sides, keys: string[] }>} Margins By line number.
 */

/**
 * @param {PlanView} plan
 * @param {Sides[]} usage
 * @returns {Margins}
 */
export function planMargins({ outline, tones, keys }, usage) {
  const margins = new Map();
  outline.entries.forEach(({ span: { start } }, index) => {
    const margin = margins.get(start.line) ?? { tone: tones[index], sides: usage[index] ?? [], keys: [] };
    margin.keys.push(keys[index]);
    margins.set(start.line, margin);
  });
  return margins;
}

/**
 * @param {LinesView} lines
 * @returns {Margins}
 */
export function behavioursMargins({ statements, actions }) {
  /** @type {Margins} */
  const margins = new Map(statements.map(([line, key]) => [line, { tone: "grey", sides: [], keys: [key] }]));
  for (const [line, tone, sides] of actions)
    margins.set(line, { tone, sides, keys: margins.get(line)?.keys ?? [] });
  return margins;
}
