// The New game dialog, and its simpler tabs.

import { $, element, setChildren, setOptions, setText, setValue } from "../browser/dom.js";
import { ruleSetOf, splitRules } from "../state/forms.js";
import { pictureStatus } from "../state/picture.js";
import { SILENCE, busy } from "../state/status.js";
import { capitalized, count } from "../state/values.js";
import { paintStatus, renderPaint } from "./paint.js";
import { checkRadio, radio, showIf, showMessage, showOffers, showRules } from "./parts.js";
import { showTextToCopy } from "./parts.js";
import { renderPicture } from "./picture.js";
import { renderRecent } from "./recent.js";

/** @type {Record<Tab, (state: State) => void>} */
const TABS = {
  picture: renderPicture,
  today: renderToday,
  generate: renderGenerate,
  paste: renderPaste,
  paint: renderPaint,
  recent: renderRecent,
};

/** @param {State} state */
export function renderNewGame(state) {
  const { tab } = state;
  $("#new-dialog").dataset.tab = tab;
  checkRadio("source", tab);
  for (const name of Object.keys(TABS)) showIf(`#${name}-tab`, name === tab);
  setText($("#start"), tab === "paint" ? "Try it" : "Play");
  TABS[tab](state);

  let message = state.dialogMessage ?? tabStatus(state);
  if (message.tone === "busy") message = busy(state, message.text);
  showMessage("#new-status", message);
  showTextToCopy("dialogToCopy", message);
  showOffers("#new-offers", message.offers);
}

/** @type {(state: State) => Message} */
function tabStatus(state) {
  if (state.tab === "picture") return pictureStatus(state);
  return state.tab === "paint" ? paintStatus(state) : SILENCE;
}

/** @param {State} state */
function renderToday({ menu, daily }) {
  setChildren($("#today"), menu.daily, (rules) => {
    const { title, instructions } = menu.rules[rules];
    const words = element("span", {}, title, element("small", {}, instructions));
    return element("label", {}, radio("daily", rules, "daily"), words);
  });
  checkRadio("daily", daily);
}

/** @param {State} state */
function renderGenerate({ menu, generator: { rules, size, level } }) {
  const ruleSet = ruleSetOf(menu, rules);
  if (!ruleSet) return;
  showRules(menu, ["rules", "changes"], rules);
  /** @type {[string, string][]} */
  const sizes = ruleSet.sizes.map((each) => [each.join(" × "), each.join("x")]);
  setOptions("size", sizes, size);
  /** @type {[string, string][]} */
  const levels = Object.entries(ruleSet.levels).map(([name, [colors, moves]]) => [
    `${capitalized(name)}, ${moves ? count(moves, "move") : count(colors, "color")}`,
    name,
  ]);
  setOptions("level", levels, level);
  setText($("#about"), splitRules(rules).changes.trim() ? "" : ruleSet.instructions);
}

/** @param {State} state */
function renderPaste({ menu, paste }) {
  setValue("text", paste.text);
  showRules(menu, ["pasteRules", "pasteChanges"], paste.rules, "As the text says");
}
