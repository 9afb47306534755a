// The games that this browser keeps, each under a key of its own so that none overwrites another.

import { keep, load, scoped, storedKeys } from "./local.js";
import { FILE_1, FIRST_GAME, GAME_1, GAME_2, fromGame1, fromGame2 } from "./older-formats.js";

const GAME = `${scoped("game-3")}:`;
const OWN_BOARDS = scoped("file-2");
const MOST_SPARE_GAMES = 50;

/** @type {(game: any) => boolean} */
const hasBoard = (game) => Array.isArray(game?.boards?.[game.index]?.columns);

/** @type {(id: string | null) => Game | null} */
export function savedGame(id) {
  const game = load(GAME + id);
  if (hasBoard(game) && game.levels) return game;
  const old = load(id === FIRST_GAME ? GAME_1 : GAME_2 + id);
  try {
    return hasBoard(old) ? (id === FIRST_GAME ? fromGame1 : fromGame2)(old) : null;
  } catch {
    return null; // a damaged game must not keep the others from opening
  }
}

/**
 * Every game, the one touched last first.
 * @returns {Game[]}
 */
export function savedGames() {
  const ids = new Set([FIRST_GAME]);
  for (const key of storedKeys()) {
    const prefix = [GAME, GAME_2].find((each) => key.startsWith(each));
    if (prefix) ids.add(key.slice(prefix.length));
  }
  return [...ids].flatMap((id) => savedGame(id) ?? []).sort((a, b) => b.touched - a.touched);
}

/**
 * Returns whether there was room. A game that is not spare may be all that is left of someone's
 * work, so only spare ones give way to a new one.
 * @type {(game: Game) => boolean}
 */
export function saveGame(game) {
  if (!savedGame(game.id)) {
    const spare = savedGames().filter((each) => each.spare);
    spare.slice(MOST_SPARE_GAMES - 1).forEach(forgetGame);
  }
  return keep(GAME + game.id, game);
}

/** @type {(game: Game) => void} */
export function forgetGame({ id }) {
  keep(GAME + id, null);
  keep(id === FIRST_GAME ? GAME_1 : GAME_2 + id, null);
}

/**
 * The id of the game that the page's own boards were at the last visit, or "" if it had none.
 * @returns {string | null}
 */
export const lastOwnGame = () => load(OWN_BOARDS) ?? load(FILE_1);

/** @param {string} id */
export function setLastOwnGame(id) {
  keep(OWN_BOARDS, id);
}
