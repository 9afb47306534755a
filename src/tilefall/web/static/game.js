// The game as boards, a list of moves for each, and how many of those are played. The server works
// out everything else from these, so the score cannot drift from the moves.

import { ask } from "./api.js";
import { onSaved, save, savedGame } from "./saves.js";
import { same } from "./util.js";

export class Game {
  state = null; // a game as saves.js describes it
  position = null; // the server's account of it
  saved = true; // whether the browser had room for it
  idle = Promise.resolve(); // resolves when no change is under way
  #pending = 0;

  /** `onChange(moved)` runs after each change; `moved` if it was one move forward. */
  constructor(onChange) {
    this.onChange = onChange;
    onSaved((state) => this.#enqueue(() => this.#follow(state)));
  }

  get board() {
    return this.state.boards[this.state.index];
  }

  get level() {
    return levelOf(this.state);
  }

  get line() {
    return lineOf(this.state);
  }

  get busy() {
    return this.#pending > 0;
  }

  open(state, signal = undefined) {
    return this.#enqueue(() => this.#commit(state, false, signal));
  }

  chooseBoard(index) {
    return this.#change((state) => ({ ...state, index }));
  }

  /** Playing the move that redo would play keeps the ones after it. */
  play(move) {
    return this.#changeLevel((level) => {
      const { moves, played } = level;
      if (same(moves[played], move)) return { played: played + 1 };
      return { moves: [...moves.slice(0, played), move], played: played + 1, replaced: replacedIn(level) };
    }, true);
  }

  undo() {
    return this.#changeLevel(({ played }) => played > 0 && { played: played - 1 });
  }

  redo() {
    return this.#changeLevel(({ moves, played }) => played < moves.length && { played: played + 1 }, true);
  }

  restart() {
    return this.rewind(0);
  }

  /** Go back to where `played` moves had been made. Redo brings the others back. */
  rewind(played) {
    return this.#changeLevel(({ moves }) => ({ played: Math.min(played, moves.length) }));
  }

  /** Exchange the moves for those that they replaced. */
  switchLines() {
    return this.#changeLevel(({ moves, replaced }) =>
      replaced && { moves: replaced.moves, played: replaced.moves.length, replaced: { ...replaced, moves } });
  }

  #changeLevel(edit, moved = false) {
    return this.#change((state) => {
      const changes = edit(levelOf(state));
      return changes && withLevel(state, changes);
    }, moved);
  }

  /** A tab that has missed another's moves catches up in place of writing over them. */
  #change(edit, moved = false) {
    return this.#enqueue(() => {
      const stored = savedGame(this.state.id);
      if (stored?.touched > this.state.touched) return this.#follow(stored);
      const state = edit(this.state);
      return state && this.#commit(state, moved);
    });
  }

  /** Changes run one after another. One that fails rejects for its caller, and holds up no other. */
  async #enqueue(task) {
    this.#pending += 1;
    const done = this.idle.then(task).finally(() => (this.#pending -= 1));
    this.idle = Promise.allSettled([done]);
    await done;
  }

  /** A change counts only once the server has accepted it. */
  async #commit(state, moved, signal = undefined) {
    this.position = await ask("position", lineOf(state), signal);
    const touched = Math.max(Date.now(), state.touched + 1, (this.state?.touched ?? 0) + 1);
    this.state = { ...(this.position.won ? withLevel(state, { won: true }) : state), touched };
    this.saved = save(this.state);
    this.onChange(moved);
  }

  async #follow(state) {
    if (state.touched <= this.state?.touched) return;
    this.position = await ask("position", lineOf(state));
    this.state = state;
    this.onChange(false);
  }
}

function levelOf({ levels, index }) {
  return levels[index] ?? { moves: [], played: 0 };
}

function withLevel(state, changes) {
  return { ...state, levels: { ...state.levels, [state.index]: { ...levelOf(state), ...changes } } };
}

function lineOf(state) {
  const { moves, played } = levelOf(state);
  return { board: state.boards[state.index], moves: moves.slice(0, played) };
}

/** A new move cuts off the undone ones. The line that lost the most that way is kept aside. */
function replacedIn({ moves, played, replaced }) {
  const lost = moves.length - played;
  return lost >= (replaced?.lost ?? 1) ? { moves, lost } : replaced;
}
