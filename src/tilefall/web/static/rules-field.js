// A choice of rules: a list of rule sets, and a line for changes to the chosen one.

export class RulesField {
  constructor(select, changes, menu) {
    Object.assign(this, { select, changes, menu });
    select.append(...Object.entries(menu.rules).map(([name, { title }]) => new Option(title, name)));
    this.refresh();
  }

  /** The menu's entry for the chosen rule set, if one is chosen. */
  get entry() {
    return this.menu.rules[this.select.value];
  }

  /** The rules' name, such as "samegame" or "samegame(smallest=3)". */
  get value() {
    const changes = this.entry?.changeable && this.changes.value.trim();
    return changes ? `${this.select.value}(${changes})` : this.select.value;
  }

  set value(name) {
    if (name === this.value) return; // leave alone what is being typed
    const [, base, changes = ""] = name.match(/^([^( ]*) *(?:\((.*)\))?$/);
    this.select.value = base;
    this.changes.value = changes;
    this.refresh();
  }

  refresh() {
    this.changes.closest("label").hidden = !this.entry?.changeable;
  }
}
