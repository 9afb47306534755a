// Under a finished game: the solver's result, and the move that cost the most.

import { ask } from "./api.js";
import { offer } from "./message.js";
import { $, tell, whileBusy } from "./util.js";

export class Review {
  #task = null;

  constructor(game) {
    this.game = game;
  }

  hide() {
    this.#task?.abort();
    tell($("#review"), "");
  }

  /** The player did not ask for this, so its failure leaves the game's ending in view. */
  async show() {
    this.hide();
    const { signal } = (this.#task = new AbortController());
    try {
      const request = ask("review", this.game.line, signal);
      const { text, costliest } = await whileBusy($("#review"), "Comparing with the solver…", request, 15);
      tell($("#review"), text);
      const rewind = () => this.game.rewind(costliest - 1);
      if (costliest) $("#review").append(" ", offer(`Back to move ${costliest}`, rewind));
    } catch (error) {
      if (!signal.aborted) tell($("#review"), `No comparison with the solver. ${error.message}`, "quiet");
    }
  }
}
