/**
 * Runs `action` once calls have stopped for a while, or at once on `flush`.
 * @param {() => void} action
 */
export function deferred(action) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const cancel = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  const flush = () => {
    if (timer === undefined) return;
    cancel();
    action();
  };
  const after = (/** @type {number} */ milliseconds) => {
    cancel();
    timer = setTimeout(flush, milliseconds);
  };
  return { after, flush, cancel };
}

/**
 * Runs `action` at once, then no more often than every `milliseconds`, always ending on the latest call.
 * A slow action is given a longer rest, so that it never takes more than a fifth of the time.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function throttled(milliseconds, action) {
  let allowedAt = 0;
  const run = () => {
    const start = performance.now();
    action();
    allowedAt = start + Math.max(milliseconds, 5 * (performance.now() - start));
  };
  const later = deferred(run);
  return () => {
    later.cancel();
    const wait = allowedAt - performance.now();
    if (wait > 0) later.after(wait);
    else run();
  };
}

/** Lets the page answer and draw before long work goes on. */
export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * Runs `draw` once in the next frame, however often it is asked for. Drawing text on a canvas forces a layout,
 * which would otherwise add to the time of whatever asked.
 * @param {() => void} draw
 */
export function inNextFrame(draw) {
  let request = 0;
  const now = () => {
    cancelAnimationFrame(request);
    request = 0;
    draw();
  };
  const soon = () => {
    request ||= requestAnimationFrame(now);
  };
  // No frame comes before printing.
  addEventListener("beforeprint", () => request && now());
  return { soon, now };
}
