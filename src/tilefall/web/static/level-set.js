// The Paint tab's list of levels: adding, ordering and removing them, and the file that holds them all.

import { ask } from "./api.js";
import { textOf } from "./files.js";
import { EMPTY, boardOf, paintingOf } from "./painting.js";
import { $, download, element, same } from "./util.js";

export class LevelSet {
  /** `onChange` runs after each change that is made here. */
  constructor(draft, menu, onChange) {
    Object.assign(this, { draft, menu });
    const actions = {
      add: () => this.#add(),
      earlier: () => this.#move(-1),
      later: () => this.#move(1),
      remove: () => draft.arrange(draft.levels.toSpliced(draft.index, 1), Math.max(0, draft.index - 1)),
      save: () => this.#download(),
      open: () => this.#open(),
    };
    for (const [name, action] of Object.entries(actions)) $(`#level-${name}`).onclick = async () => onChange(await action());
  }

  draw() {
    const { levels, index } = this.draft;
    const select = $("[name=paintLevel]");
    const names = levels.map(({ name }, k) => `${k + 1} of ${levels.length}${name.trim() && `: ${name}`}`);
    if (!same(names, [...select.options].map((option) => option.textContent))) select.replaceChildren(...names.map((text) => new Option(text)));
    select.selectedIndex = index;
    $("#level-earlier").disabled = index === 0;
    $("#level-later").disabled = index === levels.length - 1;
    $("#level-remove").disabled = levels.length === 1;
  }

  /** The next level starts empty, in the same game and size. */
  #add() {
    const { levels, index, now } = this.draft;
    this.draft.arrange(levels.toSpliced(index + 1, 0, { ...now, ...EMPTY, sized: now.sized }), index + 1);
  }

  #move(by) {
    const { levels, index, now } = this.draft;
    this.draft.arrange(levels.toSpliced(index, 1).toSpliced(index + by, 0, now), index + by);
  }

  async #download() {
    const boards = this.draft.levels.map((painting) => boardOf(painting, this.menu.rules[painting.rules]?.puzzle));
    const { text, faults: [fault] } = await ask("write", { boards });
    if (fault) throw new Error(`Level ${fault.index + 1}: ${fault.cause}.`);
    download(text, "", "levels.txt");
  }

  /** A file's levels come after those that are painted, so it replaces none. */
  async #open() {
    const input = Object.assign(element("input"), { type: "file" });
    await new Promise((onchange) => Object.assign(input, { onchange }).click());
    const { boards, styles } = await ask("parse", { text: await textOf(input.files[0]), rules: "" });
    const { levels } = this.draft;
    const kept = levels.length === 1 && same(levels[0].tiles, {}) ? [] : levels;
    this.draft.arrange([...kept, ...boards.map((board, k) => paintingOf(board, styles[k]))], kept.length);
  }
}
