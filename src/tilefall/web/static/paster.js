// The Paste tab. A choice of rules holds for one paste, so that it cannot misread the next.

import { ask } from "./api.js";
import { RulesField } from "./rules-field.js";
import { newGame } from "./saves.js";

const RULES_LINE = /^[ \t,;"]*rules\b.*/im;

export class Paster {
  #stated = null; // the text's own line about rules

  constructor(fields, menu) {
    this.text = fields.text;
    this.rules = new RulesField(fields.pasteRules, fields.pasteChanges, menu);
  }

  fill(text) {
    this.text.value = text;
    this.rules.value = "";
  }

  /** A text that names its rules gets them, unless the player chooses others afterward. */
  refresh() {
    const stated = this.text.value.match(RULES_LINE)?.[0];
    if (stated && stated !== this.#stated) this.rules.value = "";
    this.#stated = stated;
    this.rules.refresh();
  }

  async produce(signal) {
    const { boards, notices } = await ask("parse", { text: this.text.value, rules: this.rules.value }, signal);
    return { state: newGame(boards), notices };
  }

  started() {
    this.rules.value = "";
  }
}
