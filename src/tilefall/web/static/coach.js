// Hint, Solve and Step: asks the solver for its lines, then shows one or plays it.

import { ask } from "./api.js";
import { offer, say, sayWhile } from "./message.js";
import { announce, hintWords } from "./narrator.js";
import { count, same, sleep } from "./util.js";

export class Coach {
  #plan = null; // the server's advice, the game that it was `asked` about, and the `chosen` line
  #search = null; // the request under way, which Hint, Solve and Step share
  #task = null; // aborts the hint or playback in progress
  playing = false;

  constructor(game, view, onChange) {
    Object.assign(this, { game, view, onChange });
  }

  stop() {
    this.#search?.controller.abort();
    this.#search = null;
    this.#endTask();
  }

  /** An open verdict is worth another search after a move, which makes the board smaller. */
  async hint() {
    if (this.#plan?.tone === "unknown" && !same(this.#plan.asked, this.game.line)) this.#plan = null;
    await this.#nextMove(this.#begin(false));
  }

  /** All the moves of the line that a hint would begin. */
  async rest() {
    return (await this.#nextMove(this.#begin(false))) ? this.#rest(this.#plan.chosen) : [];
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

  #endTask(playing = false) {
    this.#task?.abort();
    this.playing = playing;
    this.view.highlight("hinted");
    this.view.unmark("advice");
    this.onChange();
  }

  #begin(playing) {
    this.#endTask(playing);
    this.#task = new AbortController();
    return this.#task.signal;
  }

  /** The moves still to come in one of the plan's lines, if the game has followed it so far. */
  #rest(line) {
    if (!line) return [];
    const [{ board, moves }, { asked }] = [this.game.line, this.#plan];
    const planned = [...asked.moves, ...line.moves];
    const follows = same(board, asked.board) && moves.length >= asked.moves.length
      && same(moves, planned.slice(0, moves.length));
    return follows ? planned.slice(moves.length) : [];
  }

  get #planApplies() {
    return this.#plan && (same(this.#plan.asked, this.game.line) || this.#rest(this.#plan.chosen).length > 0);
  }

  /** Make a plan. No line is chosen for the player while undoing would bring a win back. */
  #think(seconds = undefined) {
    const [asked, controller] = [this.game.line, new AbortController()];
    const request = ask("advice", { ...asked, seconds }, controller.signal);
    const text = seconds ? `Thinking, with ${seconds} s for each search…` : "Thinking…";
    const done = sayWhile(text, request, seconds && 4 * seconds)
      .then((advice) => (this.#plan = { ...advice, asked, chosen: advice.undos ? null : advice.lines[0] }))
      .finally(() => this.#search?.controller === controller && (this.#search = null));
    this.#search = { controller, done };
  }

  /** Find the next move and point it out. */
  async #nextMove(signal) {
    await this.game.idle;
    await this.view.settled;
    signal.throwIfAborted();
    if (this.game.position.ending) return null;
    if (!this.#search && !this.#planApplies) this.#think();
    await this.#search?.done;
    signal.throwIfAborted();

    const { text, tone } = this.#plan.chosen ?? this.#plan;
    const rest = this.#rest(this.#plan.chosen);
    say(rest.length ? `${text} ${count(rest.length, "move")} to go.` : text, tone, this.#offers());
    if (rest.length) this.#pointOut(rest[0]);
    return rest[0];
  }

  #pointOut(move) {
    const choice = this.game.position.choices.find((each) => same(each.move, move));
    this.view.highlight("hinted", choice.cells);
    if (move[2]) this.view.arrow("advice", move);
    announce(hintWords(this.game.position, choice));
  }

  #offers() {
    const { lines, chosen, asked, undos, longer } = this.#plan;
    const others = lines.filter((line) => line !== chosen && this.#rest(line).length);
    const rewind = () => this.game.rewind(asked.moves.length - undos);
    return [
      undos && !chosen && offer(`Undo ${count(undos, "move")}`, rewind),
      ...others.map((line) => offer(line.label, () => this.#choose(line))),
      longer && offer("Search longer", () => this.#searchLonger(longer)),
    ].filter(Boolean);
  }

  #choose(line) {
    this.#plan.chosen = line;
    return this.#nextMove(this.#begin(false));
  }

  async #searchLonger(seconds) {
    this.stop();
    const signal = this.#begin(false);
    await this.game.idle;
    signal.throwIfAborted();
    this.#think(seconds);
    await Promise.all([this.#search.done, this.#nextMove(signal)]);
  }
}
