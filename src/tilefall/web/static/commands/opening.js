// Which game the page opens with: a link's, the page's own boards, the last one, or a new one.

import { Refusal, ask } from "../backend/api.js";
import { randomId } from "../browser/dom.js";
import { newGame } from "../state/game.js";
import { asPlaytest } from "../state/playtest.js";
import { briefingOf } from "../state/status.js";
import { same } from "../state/values.js";
import { lastOwnGame, savedGames, setLastOwnGame } from "../storage/games.js";
import { set, state } from "../store.js";
import { changesDone, openGame } from "./game-changes.js";
import { complain } from "./messages.js";

/**
 * The saved game of just these boards, or else a new one.
 * @type {(boards: Board[], isPlaytest?: boolean) => Game}
 */
export function gameOf(boards, isPlaytest = false) {
  const alike = savedGames().filter((game) => Boolean(game.playtest) === isPlaytest);
  const game = alike.find((each) => same(each.boards, boards)) ?? newGame(randomId(), boards);
  return isPlaytest ? asPlaytest(game) : game;
}

const hasLink = () => /^#(puzzle|playtest)-/.test(location.hash);

/** Take the link out of the address, or a reload would open it again. */
export function dropLink() {
  if (hasLink()) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Offer} offer */
function offerBesideBriefing(offer) {
  const text = state.position?.ending ?? briefingOf(state);
  set({ message: { text, tone: "quiet", offers: [offer] } });
}

/**
 * Open the puzzle in the address, if there is one. The game before it stays one press away.
 * Only a link that could not be asked about stays in the address, for another try.
 */
export async function openLink() {
  if (!hasLink()) return;
  const [before] = savedGames();
  try {
    const { boards, hidesSolver } = await ask("parse", { text: location.href });
    await openGame(gameOf(boards, hidesSolver));
  } catch (error) {
    if (error instanceof Refusal) dropLink();
    throw error;
  }
  dropLink();
  if (before && before.id !== state.game?.id) {
    offerBesideBriefing({ label: "Back to your last game", command: "resume", value: before.id });
  }
}

/** The page's own boards if they have changed since the last visit, and else the last game. */
async function resume() {
  const { boards } = state.menu;
  const own = boards.length ? gameOf(boards) : null;
  const game = own && own.id !== lastOwnGame() ? own : savedGames()[0];
  if (game) await openGame(game);
  setLastOwnGame(own?.id ?? "");
  if (own && !same(game?.boards, boards)) {
    offerBesideBriefing({ label: "Play this page's levels", command: "playOwnBoards" });
  }
}

export async function openFirstGame() {
  let badLink = null;
  try {
    await openLink();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    badLink = error;
  }
  if (!state.game) await resume();
  if (!state.game) {
    set({ message: { text: "Making a puzzle…", tone: "busy" } });
    const { boards } = await ask("deal");
    await changesDone();
    if (!state.game) await openGame(newGame(randomId(), boards)); // unless the player was quicker
  }
  if (badLink) complain(badLink);
}
