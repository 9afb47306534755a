// What `tilefall analyze` says of the painting, kept up to date while it is painted.

import { search } from "./api.js";
import { $, button, same, sleep, tell, whileBusy } from "./util.js";

const PAUSE = 300; // milliseconds without a change, so that a stroke is one request

export class Critic {
  #invitation = $("#analysis").textContent;
  #board = null;
  #task = null;

  /** Report on `board`, or on nothing for null. */
  watch(board) {
    if (same(board, this.#board)) return;
    this.#board = board;
    this.#report();
  }

  async #report(seconds = undefined) {
    this.#task?.abort();
    const [{ signal }, board, box] = [(this.#task = new AbortController()), this.#board, $("#analysis")];
    if (!board) return tell(box, this.#invitation, "quiet");
    const request = sleep(PAUSE).then(() => search("analysis", { board, seconds }, signal));
    try {
      const { lines, longer } = await whileBusy(box, "Checking the level…", request, seconds && 4 * seconds);
      tell(box, lines.join("\n"));
      if (longer) box.append("\n", button("Search longer", () => this.#report(longer)));
    } catch ({ message }) {
      if (!signal.aborted) tell(box, message, "quiet");
    }
  }
}
