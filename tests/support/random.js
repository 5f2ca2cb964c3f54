/** Numbers from 0 up to 1, the same for each seed. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
