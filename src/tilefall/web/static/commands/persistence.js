// Browsers may delete a site's storage, as Safari does after seven days without a visit.

import { set } from "../store.js";

let hasAsked = false;

/** Called when the player first has something to lose, as Firefox puts the question to them. */
export async function askForPersistence() {
  if (hasAsked) return;
  hasAsked = true;
  // Only a secure page has `navigator.storage`.
  set({ isPersistent: (await navigator.storage?.persist()) ?? false });
}

export async function checkPersistence() {
  if (await navigator.storage?.persisted()) set({ isPersistent: true });
}
