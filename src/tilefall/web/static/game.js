// The game as a board, a list of moves and how many of them are played. The server works out
// everything else from those, so the score cannot drift from the moves.

import { ask, same } from "./util.js";

const KEY = "tilefall-game-1";

export class Game {
  state = null; // {launch, boards, index, moves, played}; this is what a reload keeps
  position = null; // the server's account of it
  idle = Promise.resolve(); // resolves when no change is under way
  #pending = 0;

  /** `onChange(moved)` runs after each change; `moved` if it was one move forward. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  static saved() {
    try {
      return JSON.parse(localStorage.getItem(KEY));
    } catch {
      return null;
    }
  }

  get board() {
    return this.state.boards[this.state.index];
  }

  get line() {
    return lineOf(this.state);
  }

  get busy() {
    return this.#pending > 0;
  }

  restore(state) {
    return this.#change(() => state);
  }

  open(boards, index = 0, launch = this.state?.launch) {
    return this.restore({ launch, boards, index, moves: [], played: 0 });
  }

  /** Playing the move that redo would play keeps the ones after it. */
  play(move) {
    return this.#change(({ moves, played }) => ({
      moves: same(moves[played], move) ? moves : [...moves.slice(0, played), move],
      played: played + 1,
    }), true);
  }

  undo() {
    return this.#change(({ played }) => played > 0 && { played: played - 1 });
  }

  redo() {
    return this.#change(({ moves, played }) => played < moves.length && { played: played + 1 }, true);
  }

  restart() {
    return this.#change(() => ({ played: 0 }));
  }

  /** Changes run one after another, and each counts only once the server has accepted it. */
  #change(edit, moved = false) {
    const apply = async () => {
      const changes = edit(this.state);
      if (!changes) return;
      const state = { ...this.state, ...changes };
      this.position = await ask("position", lineOf(state));
      this.state = state;
      this.#save();
      this.onChange(moved);
    };
    this.#pending += 1;
    const done = this.idle.then(apply).finally(() => (this.#pending -= 1));
    this.idle = done.catch(() => {});
    return done;
  }

  #save() {
    // A long list of boards may not fit in the browser's storage; the one in play does.
    for (const state of [this.state, { ...this.state, boards: [this.board], index: 0 }]) {
      try {
        return localStorage.setItem(KEY, JSON.stringify(state));
      } catch {}
    }
  }
}

function lineOf({ boards, index, moves, played }) {
  return { board: boards[index], moves: moves.slice(0, played) };
}
