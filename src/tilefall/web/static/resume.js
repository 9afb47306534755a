// Which game the page opens with.

import { gameOf, migrate, savedGames } from "./saves.js";
import { keep, load } from "./storage.js";
import { same } from "./util.js";

const LAST_FILE = "tilefall-file-1"; // the game that the page's own boards were, at the last visit

/**
 * Open the page's own boards, from the command line or the site, if they have changed since the last visit, and else
 * the game played last. Returns whether that left the page's own aside.
 */
export async function resume(game, { boards }) {
  const migrated = migrate();
  const games = savedGames();
  const file = boards.length ? gameOf(boards) : null;
  const isSeen = file?.id === load(LAST_FILE);
  const chosen = file && !isSeen ? file : migrated?.game ?? games[0];
  if (chosen) await game.open(chosen);
  keep(LAST_FILE, file?.id ?? null);
  return file !== null && !same(chosen.boards, boards);
}
