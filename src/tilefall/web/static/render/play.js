// The game in play: the board, its figures, the buttons beside it, and Move by move.

import { $, setOptions, setText, setVariables } from "../browser/dom.js";
import { isFollowing, markedChoice, movesToCome, shownAdvice } from "../state/advice.js";
import { PAINTED, boardOf, choicesAt, levelOf, movesTiles } from "../state/game.js";
import { isBySolver, shownMoves } from "../state/level.js";
import { reviewStatus, standingOffers, status } from "../state/status.js";
import { count, range, tileCount } from "../state/values.js";
import { groupWords } from "../state/words.js";
import { BoardView } from "./board.js";
import { showIf, showMessage, showOffers, showTextToCopy } from "./parts.js";

/** @typedef {import("./board.js").Mark} Mark */

export const boardView = new BoardView($("#board"));

const OFFLINE_WORDS = {
  saving: "Saving for offline use…",
  ready: "✓ Works offline",
  failed: "Not yet offline",
};

/** @param {State} state */
export function renderPlay(state) {
  const { game, position, solver } = state;
  const following = isFollowing(state);
  document.body.classList.toggle("following", following);
  for (const button of ["#hint", "#solve", "#step"]) showIf(button, !game?.playtest);
  showIf("#guide", following);
  showIf("#guide-buttons", following);
  setText($("#solve span"), solver === "solve" ? "Pause" : "Solve");
  document
    .querySelector("#solve use")
    ?.setAttribute("href", solver === "solve" ? "#i-pause" : "#i-solve");
  setText($("#offline"), state.offline ? OFFLINE_WORDS[state.offline] : "");
  renderMessages(state);
  if (!game || !position) return;
  renderBoard(state, position);
  renderFigures(state, game, position);
  if (following) renderGuide(state, position);
}

/** @param {State} state */
function renderMessages(state) {
  const { game, position } = state;
  const message = status(state);
  const review = reviewStatus(state);
  showMessage("#status", message);
  showMessage("#review", review);
  showIf("#unsaved", !state.saved.game);
  showTextToCopy("toCopy", message);
  if (!state.dialog) setText($("#cursor-text"), state.announcement);

  // What comes later is added at the end, so that it moves no button.
  const offers = [...standingOffers(state), ...(message.offers ?? []), ...(review.offers ?? [])];
  showOffers("#offers", offers);
  const isPainted = game?.id === PAINTED;
  const isLastBoard = !game || game.index + 1 === game.boards.length;
  showIf("#edit", isPainted);
  showIf("#follow", position && !position.ending && !game?.playtest);
  showIf("#next", position?.ending && state.step === null && !isPainted);
  setText($("#next"), isLastBoard ? "Play another" : "Next board");
}

/** @type {(state: State, position: Position) => void} */
function renderBoard(state, position) {
  const { hand, step, steps } = state;
  const isAtRest = step === null;
  const [pointed] = isAtRest ? choicesAt(position, hand.pointed) : [];
  const marked = markedChoice(state);
  const held = isAtRest ? hand.held : null;

  /** @type {Mark[]} */
  const marks = [{ kind: "cursor", cell: hand.cursor }];
  for (const { move } of choicesAt(position, held)) marks.push(moveMark(move, "way"));
  if (marked) marks.push(moveMark(marked.move, "advice"));
  if (pointed && hand.pointed && !movesTiles(position)) {
    marks.push(tip(position, hand.pointed, groupWords(pointed)));
  }
  boardView.draw({
    ...position,
    step: isAtRest ? undefined : steps[step],
    isCascade: Boolean(step),
    highlights: {
      lit: pointed?.cells ?? [],
      held: held ? [held] : [],
      hinted: marked?.cells ?? [],
    },
    marks,
    isNumbered: isFollowing(state),
  });
  $("#board").classList.toggle("playing", state.solver === "solve");
  setVariables(document.body, { aspect: position.columns.length / position.height });
  const banner = isBySolver(levelOf(state.game)) ? "Solved" : "Cleared!";
  setText($(".banner"), banner);
  showIf(".banner", position.won && isAtRest);
}

/** @type {(move: Move, kind: string) => Mark} */
function moveMark([x, y, direction], kind) {
  return { kind: `${direction ? "arrow" : "ring"} ${kind}`, cell: [x, y], direction };
}

/**
 * Near an edge, it leans toward the middle of the board.
 * @type {(position: Position, cell: Cell, text: string) => Mark}
 */
function tip({ columns, height }, [x, y], text) {
  const classes = ["tip"];
  if (x < 0.2 * columns.length) classes.push("left");
  else if (x + 1 > 0.8 * columns.length) classes.push("right");
  if (y === height - 1) classes.push("below");
  return { kind: classes.join(" "), cell: [x, y], text };
}

/** @type {(state: State, game: Game, position: Position) => void} */
function renderFigures({ step, steps }, game, position) {
  const { boards, levels } = game;
  const { target, score, ending } = position;
  const played = shownMoves(levelOf(game)).length;
  const isAtRest = step === null;
  const name = boards.length === 1 && boardOf(game).name;
  const exactly = target?.exact && `exactly ${count(target.moves, "move")}`;
  setText($("#heading"), [name, position.title, exactly].filter(Boolean).join(" · "));
  showIf("#score-box", score !== null);
  setText($("#score"), ending && !isAtRest ? "…" : (score ?? "")); // it would give the ending away
  setText($("#moves"), target ? `${played} / ${target.moves}` : played);
  $("#moves").classList.toggle("over", Boolean(target && played > target.moves));
  setText($("#tiles"), isAtRest ? position.tilesLeft : tileCount(steps[step].before));

  showIf("#levels", boards.length > 1);
  /** @type {[string, number][]} */
  const options = boards.map(({ name }, index) => {
    const won = levels[index]?.won ? " ✓ won" : "";
    return [`${index + 1} of ${boards.length}${name && `: ${name}`}${won}`, index];
  });
  setOptions("levels", options, game.index);
}

/** @type {(state: State, position: Position) => void} */
function renderGuide(state, position) {
  const { played, origins } = levelOf(state.game);
  const toCome = movesToCome(state);
  setText($("#guide-title"), position.title);
  const outOf = toCome.length && (shownAdvice(state)?.moves.length || position.endsAhead);
  const place = `Move ${played + 1}${outOf ? ` of ${played + toCome.length}` : ""}`;
  setText($("#guide-place"), position.ending ? "The end" : place);

  const earlier = range(played).map((index) => shownAdvice(state)?.words[index] ?? "");
  const words = [...earlier, ...toCome.map((each) => each.words)];
  /** @type {[string, number][]} */
  const options = words.map((text, index) => [`${index + 1}. ${text}`, index]);
  setOptions("guideMoves", options, played);

  const how = movesTiles(position) ? "Drag the tile" : "Tap the group";
  const whose = origins[played] === "marked" ? "As you played it. " : "";
  const instruction = state.isMarking
    ? `${how} that you played in place of this move.`
    : whose + (words[played] ?? "");
  setText($("#guide-words"), instruction);
  const other = state.isMarking ? "Back to the marked move" : "I played something else";
  setText($("#guide-other"), other);
}
