// What several screens share: messages, offers, number fields and the choice of rules.

import { $, element, field, setChildren, setOptions, setText, setValue } from "../browser/dom.js";
import { ruleSetOf, splitRules } from "../state/forms.js";

/** @type {(selector: string, isShown: unknown) => void} */
export function showIf(selector, isShown) {
  $(selector).hidden = !isShown;
}

/** @type {(selector: string, message: Message) => void} */
export function showMessage(selector, { text, tone }) {
  setText($(selector), text);
  $(selector).dataset.tone = tone;
}

/** @type {(name: string, message: Message) => void} */
export function showTextToCopy(name, { toCopy }) {
  const line = toCopy?.replaceAll("\n", " "); // a field would drop the breaks, and join words
  showIf(`[name=${name}]`, line);
  if (!line || field(name).value === line) return;
  setValue(name, line);
  field(name).select();
}

/** @type {(offer: Offer) => HTMLElement} */
export function offerButton({ label, command, value = "" }) {
  return element("button", { "data-command": command, "data-value": String(value) }, label);
}

/** @type {(selector: string, offers?: Offer[]) => void} */
export function showOffers(selector, offers = []) {
  setChildren($(selector), offers, offerButton);
}

/**
 * A half-typed text is left alone.
 * @type {(state: State, name: string, value: number | null) => void}
 */
export function showNumber({ typing }, name, value) {
  if (typing?.field !== name) setValue(name, value);
}

/**
 * A list of rule sets, and a line for changes to the chosen one.
 * @type {(menu: Menu, names: [list: string, changes: string], rules: string, noChoice?: string) => void}
 */
export function showRules(menu, [list, line], rules, noChoice) {
  const { base, changes } = splitRules(rules);
  /** @type {[string, string][]} */
  const options = Object.entries(menu.rules).map(([name, { title }]) => [title, name]);
  setOptions(list, noChoice ? [[noChoice, ""], ...options] : options, base);
  setValue(line, changes);
  showLabelIf(line, ruleSetOf(menu, rules)?.changeable);
}

/** @type {(name: string, isShown: unknown) => void} */
export function showLabelIf(name, isShown) {
  field(name).closest("label")?.toggleAttribute("hidden", !isShown);
}

/** @type {(name: string, value: string | null) => void} */
export function checkRadio(name, value) {
  for (const radio of document.getElementsByName(name)) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === value;
  }
}

/** @type {(name: string, value: string, command: string) => HTMLElement} */
export function radio(name, value, command) {
  return element("input", { type: "radio", name, value, "data-command": command });
}
