// A game is its boards and the moves on each. The rules work out all else from those, so the
// score cannot drift from the moves.

import { UNPLAYED, advisedMoves, movesAhead, shownMoves, withResult } from "./level.js";
import { cellWithin, includesCell } from "./values.js";
import { cellWords, groupWords, outcomeWords } from "./words.js";

/** The id of the game in which a designer tries a level. */
export const PAINTED = "painted";

/** @type {(id: string, boards: Board[]) => Game} */
export function newGame(id, boards) {
  return { id, boards, index: 0, levels: {}, touched: 0, spare: boards.length === 1 };
}

/** @type {(game: Game | null) => Level} */
export const levelOf = (game) => game?.levels[game.index] ?? UNPLAYED;

/** @type {(game: Game) => Board} */
export const boardOf = (game) => game.boards[game.index];

/** @type {(game: Game, level: Level) => Game} */
export const withLevel = (game, level) => ({
  ...game,
  levels: { ...game.levels, [game.index]: level },
});

/**
 * The request for the action "position".
 * @param {Game} game
 */
export function positionRequest(game) {
  const level = levelOf(game);
  return {
    board: boardOf(game),
    moves: shownMoves(level),
    record: level.record,
    aim: level.aim,
    advised: advisedMoves(level),
    ahead: game.following ? movesAhead(level) : [],
    finished: level.finished,
  };
}

/**
 * The rules' answer with the game's own name and looks.
 * @type {(position: Position, game: Game) => Position}
 */
export function dressed(position, game) {
  const styles = position.styles.map((style) => ({
    ...(game.styles?.find(({ color }) => color === style.color) ?? style),
    picture: game.tiles?.[style.color],
  }));
  return { ...position, styles, title: game.title ?? position.title };
}

/** @type {(game: Game, position: Position) => Game} */
export function withOutcome(game, position) {
  return position.ending ? withLevel(game, withResult(levelOf(game), position)) : game;
}

/**
 * A puzzle from a screenshot or a paste may have a limit that only the player knows.
 * @type {(state: State) => boolean}
 */
export function takesMoveLimit({ game, position }) {
  const isDesigned = game?.id === PAINTED || game?.playtest;
  return Boolean(position?.isPuzzle && game?.boards.length === 1 && !isDesigned);
}

/**
 * The solver's lines stay known, but what it proved for the old limit no longer holds.
 * @type {(game: Game, moves: number | null) => Game}
 */
export function withMoveLimit(game, moves) {
  const board = boardOf(game);
  const level = levelOf(game);
  const record = level.record.map(({ played, rest, aim }) => ({ played, rest, aim, seconds: 0 }));
  const boards = [{ ...board, moves, exact: board.exact && moves !== null }];
  return withLevel({ ...game, boards }, { ...level, record, aim: "best" });
}

/**
 * Show a new position, by animating the steps of its last move if it came by one.
 * @type {(state: State, game: Game, position: Position, isMove: boolean) => State}
 */
export function showPosition(state, game, position, isMove) {
  const steps = isMove ? position.steps : [];
  const cursor = cellWithin(state.hand.cursor, [position.columns.length, position.height]);
  /** @type {State} */
  const next = {
    ...state,
    game,
    position,
    steps,
    hand: { cursor, pointed: state.hand.pointed, held: null },
    solver: position.ending ? "off" : state.solver,
    searchFailure: null,
    isMarking: false,
    message: null,
  };
  return showStep(next, 0);
}

/** @type {(state: State, step: number) => State} */
export function showStep(state, step) {
  const { position, steps } = state;
  if (step < steps.length || !position) return { ...state, step };
  const announcement = `${outcomeWords(position, steps)} ${cursorWords(state)}`;
  return { ...state, step: null, announcement };
}

/** @type {(state: State) => string} */
export function cursorWords({ position, hand: { cursor, held } }) {
  if (!position) return "";
  if (held && includesCell([held], cursor)) return cellWords(position, cursor, "held");
  const [choice] = choicesAt(position, cursor);
  return cellWords(position, cursor, choice && !movesTiles(position) ? groupWords(choice) : "");
}

/** @type {(position: Position | null, cell: Cell | null) => Choice[]} */
export function choicesAt(position, cell) {
  return position && cell ? position.choices.filter(({ cells }) => includesCell(cells, cell)) : [];
}

/**
 * Whether a move takes a tile in a direction, and does not just pick a group.
 * @type {(position: Position | null) => boolean}
 */
export const movesTiles = (position) => Boolean(position?.directions.length);

/**
 * Where a tile that was aimed at during `steps` has come to rest, or null if that is not certain.
 * A swapped tile is followed from its new cell. Any other must have kept still.
 * @type {(steps: Step[], cell: Cell) => Cell | null}
 */
export function restingCell(steps, cell) {
  const [first, ...later] = steps;
  if (!first) return null;
  if (first.kind !== "swap" || !includesCell(first.cells, cell)) {
    const touched = steps.flatMap((step) => [...step.cells, ...step.moved.flat()]);
    return includesCell(touched, cell) ? null : cell;
  }
  let now = cell;
  for (const { cells, moved } of later) {
    if (includesCell(cells, now)) return null;
    now = moved.find(([from]) => includesCell([from], now))?.[1] ?? now;
  }
  return now;
}
