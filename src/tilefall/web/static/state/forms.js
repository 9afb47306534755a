// The fields of the dialogs: a choice of rules, typed numbers, and the tabs Generate and Paste.

/**
 * "samegame(smallest=3)" has the base "samegame" and the changes "smallest=3".
 * @type {(rules: string) => {base: string, changes: string}}
 */
export function splitRules(rules) {
  const [, base = rules, changes = ""] = rules.match(/^([^( ]*) *(?:\((.*)\))?$/) ?? [];
  return { base, changes };
}

/** @type {(menu: Menu, rules: string) => RuleSet | undefined} */
export const ruleSetOf = (menu, rules) => menu.rules[splitRules(rules).base];

/**
 * Changes stay as they are typed, spaces and all.
 * @type {(menu: Menu, rules: string, edit: {base?: string, changes?: string}) => string}
 */
export function editRules(menu, rules, edit) {
  const { base, changes } = { ...splitRules(rules), ...edit };
  return changes && menu.rules[base]?.changeable ? `${base}(${changes})` : base;
}

/**
 * The name to send to the rules.
 * @type {(rules: string) => string}
 */
export function tidyRules(rules) {
  const { base, changes } = splitRules(rules);
  return changes.trim() ? `${base}(${changes.trim()})` : base;
}

/**
 * A number counts as it is typed. But 100 is typed by way of 10, so a text that is out of range
 * brings back the value from before the typing, and says so.
 * @param {State} state
 * @param {{field: string, label: string, most: number, isOptional?: boolean}} rule
 * @param {string} text
 * @param {number | null} current
 * @returns {{state: State, value: number | null}}
 */
export function typeNumber(state, { field, label, most, isOptional }, text, current) {
  const before = state.typing?.field === field ? state.typing.before : current;
  const typed = { ...state, typing: { field, before } };
  if (text === "") return { state: typed, value: isOptional ? null : before };
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return { state: typed, value };
  const complaint = `${label} must be a whole number from 1 to ${most}, so it stays ${before ?? "empty"}.`;
  return { state: { ...typed, dialogMessage: { text: complaint, tone: "error" } }, value: before };
}

/**
 * Each game has its own sizes.
 * @type {(menu: Menu, generator: State["generator"], base: string) => State["generator"]}
 */
export function generatorFor(menu, { rules, level }, base) {
  const { size, levels } = menu.rules[base];
  return {
    rules: editRules(menu, rules, { base }),
    size: size.join("x"),
    level: level in levels ? level : "easy",
  };
}

/**
 * The board's rules, with the size and difficulty that come closest to it.
 * @type {(menu: Menu, board: Board) => State["generator"]}
 */
export function generatorLike(menu, { rules, columns, height, moves }) {
  const { sizes, levels } = menu.rules[splitRules(rules).base];
  const colors = new Set(columns.flat()).size;
  const size = nearest(sizes, ([w, h]) => Math.abs(w - columns.length) + Math.abs(h - height));
  const [level] = nearest(Object.entries(levels), ([, [itsColors, itsMoves]]) =>
    Math.abs(moves && itsMoves ? itsMoves - moves : itsColors - colors),
  );
  return { rules, size: size.join("x"), level };
}

/** @type {<T>(items: T[], distance: (item: T) => number) => T} */
function nearest(items, distance) {
  return items.reduce((best, item) => (distance(item) < distance(best) ? item : best));
}

const RULES_LINE = /^[ \t,;"]*rules\b.*/im;

/**
 * A text that names its rules gets them, unless the player chooses others afterward.
 * @type {(paste: State["paste"], text: string) => State["paste"]}
 */
export function withPastedText(paste, text) {
  const stated = text.match(RULES_LINE)?.[0];
  const isNewlyStated = stated && stated !== paste.text.match(RULES_LINE)?.[0];
  return { text, rules: isNewlyStated ? "" : paste.rules };
}
