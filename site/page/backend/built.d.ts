// build.py writes built.js.

/** The answer to the action "opening". */
export const opening: Menu;
/** In bytes, of each file in the folder `python`. */
export const sizes: Record<string, number>;
