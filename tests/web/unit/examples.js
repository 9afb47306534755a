// Values for the unit tests. They are frozen, so a function that changes its input fails.

import { newGame } from "../../../src/tilefall/web/static/state/game.js";
import { initialState } from "../../../src/tilefall/web/static/state/initial.js";
import { UNPLAYED, play } from "../../../src/tilefall/web/static/state/level.js";

export function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export const style = (color, name = color) => ({ color, name });

export const MENU = frozen({
  rules: {
    samegame: {
      changeable: true,
      puzzle: false,
      countsMoves: false,
      size: [10, 10],
      usualSize: [15, 15],
      sizes: [
        [10, 10],
        [15, 15],
      ],
      levels: { easy: [3, null], hard: [5, null] },
    },
    mayan: {
      changeable: false,
      puzzle: true,
      countsMoves: true,
      size: [5, 7],
      usualSize: [5, 7],
      sizes: [[5, 7]],
      levels: { easy: [2, 2], medium: [3, 3] },
    },
  },
  brushes: [style("red"), style("blue"), style("green")],
  whySlow: "It compiles.",
});

export const BOARD = frozen({
  columns: [["1", "2"], ["1"], []],
  height: 2,
  rules: "mayan",
  name: "mine",
  moves: 3,
  exact: true,
});

/** Four different moves. */
export const [A, B, C, D] = frozen([0, 1, 2, 3].map((x) => [x, 0]));

export function levelAfter(moves, origin = "own") {
  return frozen(moves.reduce((level, move) => play(level, move, origin), UNPLAYED));
}

/** A state with a game in play, in which each of the four moves is legal. */
export function playing({ level = UNPLAYED, game = {}, position = {}, ...fields } = {}) {
  return frozen({
    ...initialState(),
    menu: MENU,
    game: { ...newGame("id", [BOARD]), levels: { 0: level }, ...game },
    position: {
      briefing: "Clear it.",
      columns: [["a"], ["a"], ["b"], ["b"]],
      height: 1,
      styles: [style("a", "red"), style("b", "blue")],
      directions: [],
      choices: [A, B, C, D].map((move) => ({ move, cells: [move], points: 1 })),
      steps: [],
      tilesLeft: 4,
      score: 0,
      aheadWords: [],
      advice: null,
      review: null,
      ending: null,
      ...position,
    },
    ...fields,
  });
}

export function advice(moves, fields = {}) {
  const words = moves.map(([x]) => `column ${x + 1}`);
  const usual = { text: "Yes.", tone: "yes", aim: "best", others: [], isComplete: true };
  return { ...usual, moves, words, ...fields };
}
