// Counts and times as people read them.

/**
 * With thousands separated. `toLocaleString` would hold up the first frame by some 40 ms, to load a locale.
 * @param {number} count
 */
export const whole = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} time In milliseconds since 1970.
 * @param {"short" | "medium"} timeStyle
 */
export const when = (time, timeStyle = "short") =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
