// The games that this browser keeps, each under a key of its own so that none overwrites another.
//
// A game is {id, boards, index, levels, touched}. `levels` holds, by a board's index, what was
// played on it: {moves, played, won, replaced}. The game touched last is the one in play.

import { keep, load, storedKeys } from "./storage.js";

const PREFIX = "tilefall-game-2:";
const SINGLE_GAME = "tilefall-game-1"; // {launch, boards, index, moves, played}
const MOST_GAMES = 50;

const isGame = (game) => Array.isArray(game?.boards) && Array.isArray(game.boards[game.index]?.columns);

export function newGame(boards) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-"); // randomUUID needs HTTPS off this machine
  return { id, boards, index: 0, levels: {}, touched: 0 };
}

export function savedGame(id) {
  const game = load(PREFIX + id);
  return isGame(game) && game.levels ? game : null;
}

/** Every game, the one touched last first. */
export function savedGames() {
  const ids = storedKeys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return ids.map(savedGame).filter(Boolean).sort((a, b) => b.touched - a.touched);
}

/** Returns whether there was room. */
export function save(game) {
  if (!storedKeys().includes(PREFIX + game.id)) makeRoom();
  return keep(PREFIX + game.id, game);
}

export function forget(game) {
  keep(PREFIX + game.id, null);
}

/** Call `listener(game)` when another tab saves a game. */
export function onSaved(listener) {
  addEventListener("storage", ({ key }) => {
    const game = key?.startsWith(PREFIX) && savedGame(key.slice(PREFIX.length));
    if (game) listener(game);
  });
}

/** Move a game from the single-game key into the list, and return it. */
export function migrate() {
  const old = load(SINGLE_GAME);
  if (!isGame(old)) return null;
  const { launch, boards, index, moves, played } = old;
  const game = { ...newGame(boards), index, levels: { [index]: { moves, played } }, touched: Date.now() };
  if (save(game)) keep(SINGLE_GAME, null);
  return { game, launch };
}

/** Single boards go before lists of levels, which hold more work; among equals, the oldest. */
function makeRoom() {
  const [, ...older] = savedGames();
  const isList = (game) => game.boards.length > 1;
  older.sort((a, b) => isList(b) - isList(a)).slice(MOST_GAMES - 2).forEach(forget);
}
