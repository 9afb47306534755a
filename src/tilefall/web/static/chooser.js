// The New game dialog: generate, paste or paint a board.

import { Editor } from "./editor.js";
import { $, ask, count, tell, whileBusy } from "./util.js";

/** Replace a select's [text, value] options, keeping its choice if that is still there. */
function offer(select, options, fallback) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([text, value]) => new Option(text, value)));
  select.value = options.some(([, value]) => value === chosen) ? chosen : fallback;
}

export class Chooser {
  #dialog = $("#new-dialog");
  #form = $("#new-dialog form");
  #fields = this.#form.elements;
  #task = null;

  /** `open(boards, notices)` starts the game, and rejects if the server will not have it. */
  constructor(menu, game, open) {
    Object.assign(this, { menu, open });
    for (const select of [this.#fields.rules, this.#fields.pasteRules, this.#fields.paintRules]) {
      select.append(...Object.entries(menu.rules).map(([name, { title }]) => new Option(title, name)));
    }
    this.editor = new Editor(this.#form, menu);
    $("#copy").onclick = () => game.state && this.editor.copy(game.board, game.position);
    this.#form.oninput = ({ target }) => {
      if (target === this.#fields.rules) this.#fields.size.value = ""; // each game has its own
      this.#refresh();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#dialog.onclose = () => this.#task?.abort();
    this.#refresh();
  }

  /** Open the dialog; with `text`, as if that had been pasted into it. */
  show(text) {
    if (text) {
      this.#fields.source.value = "paste";
      this.#fields.text.value = text;
    }
    this.#refresh();
    this.#dialog.showModal();
  }

  async generate(signal) {
    const { rules, size, level } = this.#fields;
    const wish = { rules: rules.value, size: size.value.split("x").map(Number), level: level.value };
    return ask("generate", wish, signal);
  }

  #refresh() {
    for (const fieldset of this.#form.querySelectorAll("fieldset")) {
      fieldset.hidden = fieldset.disabled = fieldset.dataset.source !== this.#fields.source.value;
    }
    const { size: usual, sizes, levels } = this.menu.rules[this.#fields.rules.value];
    offer(this.#fields.size, sizes.map((size) => [size.join(" × "), size.join("x")]), usual.join("x"));
    offer(this.#fields.level, Object.entries(levels).map(([name, [colors, moves]]) => {
      const detail = moves ? count(moves, "move") : count(colors, "color");
      return [`${name[0].toUpperCase()}${name.slice(1)}, ${detail}`, name];
    }), "easy");
    this.editor.draw();
    tell($("#new-status"), "");
  }

  async #boards(signal) {
    const { source, text, pasteRules } = this.#fields;
    if (source.value === "paint") return { boards: [this.editor.board()] };
    if (source.value === "paste") return ask("parse", { text: text.value, rules: pasteRules.value }, signal);
    return whileBusy($("#new-status"), "Making a puzzle…", this.generate(signal));
  }

  async #submit() {
    this.#task?.abort();
    const { signal } = (this.#task = new AbortController());
    try {
      const { boards, notices } = await this.#boards(signal);
      await this.open(boards, notices);
      this.#dialog.close();
      $("#board").focus();
    } catch (error) {
      if (!signal.aborted) tell($("#new-status"), error.message, "error");
    }
  }
}
