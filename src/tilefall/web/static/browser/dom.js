// Finding, making and updating elements. Text is never read as markup.

/** @type {(selector: string) => HTMLElement} */
export function $(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @type {(name: string) => HTMLInputElement} */
export const field = (name) => /** @type {HTMLInputElement} */ ($(`[name=${name}]`));

/** @type {(tag: string, attributes?: Record<string, string>, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(target: HTMLElement, variables: Record<string, string | number>) => void} */
export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Writing the same text again would have a screen reader repeat it.
 * @type {(target: Element, text: string | number) => void}
 */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/**
 * Writing the same value again would move the caret.
 * @type {(name: string, value: string | number | null) => void}
 */
export function setValue(name, value) {
  const text = String(value ?? "");
  if (field(name).value !== text) field(name).value = text;
}

/** @type {WeakMap<Element, string>} */
const itemKeys = new WeakMap();

/**
 * Give `parent` one child for each item. An item that is unchanged keeps its element, and with
 * that the focus and any press in progress.
 * @type {<T>(parent: HTMLElement, items: T[], build: (item: T) => HTMLElement) => HTMLElement[]}
 */
export function setChildren(parent, items, build) {
  const unused = new Map([...parent.children].map((child) => [itemKeys.get(child), child]));
  const children = items.map((item) => {
    const key = JSON.stringify(item);
    const child = /** @type {HTMLElement} */ (unused.get(key) ?? build(item));
    unused.delete(key);
    itemKeys.set(child, key);
    return child;
  });
  const wanted = new Set(children);
  for (const child of [...parent.children]) {
    if (!wanted.has(/** @type {HTMLElement} */ (child))) child.remove();
  }
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  return children;
}

/** @type {(name: string, options: [text: string, value: string | number][], chosen: string | number | null) => void} */
export function setOptions(name, options, chosen) {
  setChildren(field(name), options, ([text, value]) => new Option(text, String(value)));
  setValue(name, chosen);
}

export function focusBoard() {
  $("#board").focus({ preventScroll: true });
}

/** `crypto.randomUUID` needs HTTPS, which a phone on `tilefall play --host` does not have. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
