// Hint, Solve and Step: asks the solver for a line, then shows it or plays it.

import { $, ask, count, same, sleep, tell, whileBusy } from "./util.js";

export class Coach {
  #plan = null; // the solver's answer, and the line that it was asked about
  #task = null; // aborts the hint or playback in progress
  playing = false;

  constructor(game, view, onChange) {
    Object.assign(this, { game, view, onChange });
  }

  stop() {
    this.#task?.abort();
    this.playing = false;
    this.view.highlight("hinted");
    this.view.unmark("advice");
    this.onChange();
  }

  /** An open verdict is worth another search, since each move makes the board smaller. */
  async hint() {
    if (this.#plan?.clearable === "unknown") this.#plan = null;
    await this.#nextMove(this.#begin(false));
  }

  async step() {
    const move = await this.#nextMove(this.#begin(false));
    if (move) await this.game.play(move);
  }

  async solve() {
    const signal = this.#begin(true);
    try {
      for (let move; (move = await this.#nextMove(signal)); ) {
        await sleep(move.length > 2 ? 700 : 260);
        signal.throwIfAborted();
        await this.game.play(move);
      }
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  #begin(playing) {
    this.stop();
    this.#task = new AbortController();
    this.playing = playing;
    this.onChange();
    return this.#task.signal;
  }

  /** The rest of the plan, for as long as the game has followed it. */
  #rest() {
    if (!this.#plan) return null;
    const { board, moves } = this.game.line;
    const planned = [...this.#plan.line.moves, ...this.#plan.moves];
    const follows = board === this.#plan.line.board && moves.length >= this.#plan.line.moves.length
      && moves.every((move, k) => same(move, planned[k]));
    return follows && moves.length < planned.length ? planned.slice(moves.length) : null;
  }

  /** Find the next move and point it out. */
  async #nextMove(signal) {
    await this.game.idle;
    await this.view.settled;
    signal.throwIfAborted();
    if (this.game.position.ending) return null;
    if (!this.#rest()) {
      const { line } = this.game;
      const advice = await whileBusy($("#status"), "Thinking…", ask("advice", line, signal));
      this.#plan = { ...advice, line };
    }
    const rest = this.#rest() ?? [];
    const { text, clearable } = this.#plan;
    const more = rest.length ? `${count(rest.length, "move")} to go.` : "Try Undo.";
    tell($("#status"), `${text} ${more}`, clearable);
    const [move] = rest;
    if (!move) return null;
    const { cells } = this.game.position.choices.find((choice) => same(choice.move, move));
    this.view.highlight("hinted", cells);
    if (move[2]) this.view.arrow("advice", move);
    return move;
  }
}
