// The games that this browser keeps: the tab Recent, and the offers that lead back to one.

import { ask } from "../backend/api.js";
import { boardOf, levelOf } from "../state/game.js";
import { showsTab } from "../state/initial.js";
import { playedIn } from "../state/level.js";
import { forgetGame, saveGame, savedGame, savedGames } from "../storage/games.js";
import { set, state, whenever } from "../store.js";
import { openGame } from "./game-changes.js";
import { gameOf } from "./opening.js";

export function watchRecent() {
  whenever(
    (now) => showsTab(now, "recent") || null,
    (_, signal) => listGames(signal),
  );
}

/** @type {(id: string, fields: Partial<RecentRow>) => void} */
function setRow(id, fields) {
  const rows = state.recent.rows.map((row) => (row.game.id === id ? { ...row, ...fields } : row));
  set({ recent: { ...state.recent, rows } });
}

/**
 * Each row then gets the player's own result, one at a time so that no other action waits long.
 * @param {AbortSignal} signal
 */
async function listGames(signal) {
  const games = savedGames();
  const chosen = games.find(({ id }) => id !== state.game?.id) ?? games[0];
  const rows = games.map((game) => ({ game, isRemoved: false, position: null }));
  set({ recent: { rows, chosen: chosen?.id ?? null } });
  for (const game of games) {
    const level = levelOf(game);
    const request = { board: boardOf(game), moves: level.finished ?? playedIn(level) };
    // The list serves without a result, and Play would say what is wrong.
    const position = await ask("position", request, signal).catch(() => null);
    signal.throwIfAborted();
    setRow(game.id, { position });
  }
}

/** @returns {Game} */
export function chosenRecentGame() {
  const game = savedGame(state.recent.chosen);
  if (!game) throw new Error("Choose a game first.");
  return game;
}

/** @type {Record<string, Command>} */
export const recentCommands = {
  chooseRecent: { run: (chosen) => set({ recent: { ...state.recent, chosen } }) },
  /** A removed game stays in the list until that closes, so that it can be brought back. */
  toggleRecent: {
    run(id) {
      const row = state.recent.rows.find(({ game }) => game.id === id);
      if (!row) return;
      const game = savedGame(id) ?? row.game;
      if (row.isRemoved) saveGame(game);
      else forgetGame(game);
      setRow(id, { game, isRemoved: !savedGame(id) });
    },
  },
  resume: {
    run(id) {
      const game = savedGame(id);
      if (!game) throw new Error("That game is no longer saved.");
      return openGame(game);
    },
  },
  playOwnBoards: { run: () => openGame(gameOf(state.menu.boards)) },
};
