/** Returns a function that gives a whole number below its argument, the same ones for the same seed. */
export const seeded = (seed) => (below) => (seed = (seed * 48271) % 0x7fffffff) % below;
