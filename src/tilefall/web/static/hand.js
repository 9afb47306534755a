// The player's hand: what pointing, picking and pushing do, given the server's legal moves.

import { neighbor } from "./input.js";
import { $, count, same } from "./util.js";

export class Hand {
  #pointed = null;
  #held = null; // the tile that waits for a direction

  constructor(game, view, play) {
    Object.assign(this, { game, view, play });
  }

  letGo() {
    this.#held = null;
    this.redraw();
  }

  /** Show again what is held and pointed at, after the tiles have been drawn anew. */
  redraw() {
    this.#hold(this.#held);
    this.point(this.#pointed);
  }

  point(cell) {
    this.#pointed = cell;
    const [choice] = cell && !this.view.animating ? this.#choices(cell) : [];
    this.view.highlight("lit", choice?.cells);
    this.view.unmark("tip");
    if (choice && !this.#drags) this.view.tip(cell, worth(choice));
  }

  /** A press on a tile in motion is dropped: the player cannot know what will end up there. */
  press(cell) {
    return !this.game.busy && this.view.isStill(cell);
  }

  pick(cell, from) {
    if (!this.press(cell)) return;
    if (!this.#drags) {
      const [choice] = this.#choices(cell);
      if (choice && choice === this.#choices(from)[0]) this.play(choice.move);
    } else if (same(cell, from)) {
      const moves = this.#held ? this.#choices(this.#held).map(({ move }) => move) : [];
      const move = moves.find((each) => same(neighbor(each, each[2]), cell));
      if (move) this.play(move);
      else this.#hold(same(cell, this.#held) || !this.#choices(cell).length ? null : cell);
    }
  }

  push(cell, direction) {
    const choice = this.#choices(cell).find(({ move }) => move[2] === direction);
    if (!choice || !this.press(cell)) return false;
    this.play(choice.move);
    return true;
  }

  holding() {
    return this.#held;
  }

  describe([x, y]) {
    const [choice] = this.#choices([x, y]);
    const color = this.game.position?.columns[x][y] ?? "empty";
    const more = this.#held ? ", held" : choice && !this.#drags ? `, ${worth(choice)}` : "";
    $("#cursor-text").textContent = `Column ${x}, row ${y}: ${color}${more}`;
  }

  get #drags() {
    return this.game.position?.directions.length > 0;
  }

  #choices([x, y]) {
    const choices = this.game.position?.choices ?? [];
    return choices.filter(({ cells }) => cells.some((cell) => cell[0] === x && cell[1] === y));
  }

  #hold(cell) {
    this.#held = cell;
    this.view.highlight("held", cell ? [cell] : []);
    this.view.unmark("way");
    for (const { move } of cell ? this.#choices(cell) : []) this.view.arrow("way", move);
  }
}

function worth({ cells, points }) {
  return count(cells.length, "tile") + (points === null ? "" : ` · +${points}`);
}
