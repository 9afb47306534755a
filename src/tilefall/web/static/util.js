// Small things that every module needs.

export const $ = (selector) => document.querySelector(selector);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** A new element. Its text is never read as markup. */
export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, value);
  }
}

export function tell(target, text, tone = "") {
  target.textContent = text;
  target.dataset.tone = tone;
}

/** Say `text` while `work` runs, and why if that takes long. */
export async function whileBusy(target, text, work) {
  tell(target, text, "busy");
  const timer = setTimeout(() => {
    if (target.textContent === text) target.append(" The first search has to compile the solver.");
  }, 4000);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
  }
}

/** Ask the server. A refusal becomes an Error with a sentence for the player. */
export async function ask(action, data = {}, signal = undefined) {
  let response;
  try {
    response = await fetch(`api/${action}`, { method: "POST", body: JSON.stringify(data), signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Run tilefall play again; your game is saved.");
  }
  const answer = await response.json().catch(() => ({ error: "the server failed; see its output" }));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(`${answer.error[0].toUpperCase()}${answer.error.slice(1)}.`);
  return answer;
}
