// Telling the player what has happened, where they are looking.

import { set, state } from "../store.js";

/** @type {(error: unknown) => string} */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Message} message */
export function say(message) {
  set(state.dialog ? { dialogMessage: message } : { message });
}

/** @param {unknown} error */
export function complain(error) {
  say({ text: reasonOf(error), tone: "error" });
}

/**
 * Wait for `work`, and note in the state if it takes longer than `seconds`.
 * @type {<T>(seconds: number, work: Promise<T>) => Promise<T>}
 */
export async function expectWithin(seconds, work) {
  const timer = setTimeout(() => set({ isSlow: true }), 1000 * seconds);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    set({ isSlow: false });
  }
}
