// What the page says under the board, and the buttons that go with that.

import { isFollowing, movesToCome, neededSearch, shownAdvice } from "./advice.js";
import { levelOf, takesMoveLimit } from "./game.js";
import { movesAhead, playedIn, shownMoves } from "./level.js";
import { isPlaytest } from "./playtest.js";
import { count } from "./values.js";

/** @type {Message} */
export const SILENCE = { text: "", tone: "" };

const PLAYTEST =
  "This is a playtest. When you stop, press Share to send the designer your results.";

/** @type {(state: State, text: string) => Message} */
export function busy({ isSlow, menu }, text) {
  return { text: isSlow ? `${text} ${menu.whySlow}` : text, tone: "busy" };
}

/** @type {(state: State) => Message} */
export function status(state) {
  const { position, message, searchFailure, longerSeconds } = state;
  if (message) return message;
  if (!position) return SILENCE;
  if (state.isMarking) {
    const text = "If it was an earlier move, go Back to it. If you have lost track:";
    return { text, tone: "", offers: [{ label: "New screenshot", command: "chooseScreenshot" }] };
  }
  if (searchFailure && !position.ending) {
    const offers = [{ label: "Try again", command: "retrySearch" }];
    return { text: searchFailure, tone: "error", offers };
  }
  if (neededSearch(state)?.action === "advice") {
    const text = longerSeconds ? `Thinking, with ${longerSeconds} s for each search…` : "Thinking…";
    return busy(state, text);
  }
  const advice = shownAdvice(state);
  if (advice) return adviceMessage(state, advice);
  return state.step === null ? restingMessage(state, position) : SILENCE;
}

/** @type {(state: State, advice: Advice) => Message} */
function adviceMessage(state, advice) {
  const level = levelOf(state.game);
  const toGo = movesToCome(state).length;
  const furthest = shownMoves(level).length + (isFollowing(state) ? movesAhead(level).length : 0);
  /** @type {Offer[]} */
  const offers = advice.others.map(({ label, aim }) => ({ label, command: "aim", value: aim }));
  if (advice.undos) {
    const label = `Undo ${count(advice.undos, "move")}`;
    offers.unshift({ label, command: "takeBack", value: furthest - advice.undos });
  }
  if (advice.longer) {
    offers.push({ label: "Search longer", command: "searchLonger", value: advice.longer });
  }
  if (takesMoveLimit(state) && !state.position?.target) {
    offers.push({ label: "Enter the move limit", command: "more" });
  }
  const isCounted = toGo > 0 && !isFollowing(state);
  const text = isCounted ? `${advice.text} ${count(toGo, "move")} to go.` : advice.text;
  return { text, tone: advice.tone, offers };
}

/** @type {(state: State, position: Position) => Message} */
function restingMessage(state, { ending, won, target }) {
  const level = levelOf(state.game);
  const played = shownMoves(level).length;
  const canRetry = played > 0 && !won && !isFollowing(state);
  const offers = canRetry ? [{ label: "Try again", command: "restart" }] : [];
  if (ending) return { text: ending, tone: won ? "won" : "over", offers };
  if (played && target && played >= target.moves) {
    return { text: "The target's moves are used up. Undo, or play on.", tone: "", offers };
  }
  return { text: played ? "" : briefingOf(state), tone: "quiet" };
}

/** @type {(state: State) => string} */
export function briefingOf(state) {
  const briefing = state.position?.briefing ?? "";
  return isPlaytest(state) ? `${briefing} ${PLAYTEST}` : briefing;
}

/**
 * Under a finished game. The player did not ask for it, so its failure is told quietly.
 * @type {(state: State) => Message}
 */
export function reviewStatus(state) {
  const { position, searchFailure } = state;
  const isDue = position?.ending && state.step === null && shownMoves(levelOf(state.game)).length;
  if (!isDue) return SILENCE;
  if (isPlaytest(state)) return { text: PLAYTEST, tone: "quiet" };
  if (searchFailure) {
    const offers = [{ label: "Compare again", command: "retrySearch" }];
    return { text: `No comparison with the solver. ${searchFailure}`, tone: "quiet", offers };
  }
  if (!position.review) return busy(state, "Comparing with the solver…");
  const { text, costliest } = position.review;
  if (!costliest) return { text, tone: "" };
  const back = { label: `Back to move ${costliest}`, command: "takeBack", value: costliest - 1 };
  return { text, tone: "", offers: [back] };
}

/**
 * The ways between the player's game and the solver's line. They do not depend on the message.
 * @type {(state: State) => Offer[]}
 */
export function standingOffers(state) {
  const level = levelOf(state.game);
  if (isFollowing(state) && !state.isMarking && level.origins[level.played] === "marked") {
    return [{ label: "Ask the solver from here", command: "takeBack", value: level.played }];
  }
  if (playedIn(level.watched).length && level.moves.length) {
    return [{ label: "Back to your game", command: "stopWatching" }];
  }
  return [];
}
