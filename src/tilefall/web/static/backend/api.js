// The page's one way to the rules and the solver: the actions of actions.py. transport.js carries
// them to the server or, in the built site, to Python in the browser.

import { capitalized } from "../state/values.js";
import { send } from "./transport.js";

/** The rules have answered, and will not have the request. Trying again is no use. */
export class Refusal extends Error {}

/**
 * A quick action. Any error has a sentence for the player.
 * @type {(action: string, request?: object, signal?: AbortSignal) => Promise<any>}
 */
export const ask = (action, request = {}, signal) => call(action, request, signal, false);

/**
 * A slow action, which is given up with its `signal`.
 * @type {(action: string, request: object, signal: AbortSignal) => Promise<any>}
 */
export const search = (action, request, signal) => call(action, request, signal, true);

/** @type {(action: string, request: object, signal: AbortSignal | undefined, isSlow: boolean) => Promise<any>} */
async function call(action, request, signal, isSlow) {
  signal?.throwIfAborted();
  const answer = await send(action, JSON.stringify(request), signal, isSlow);
  signal?.throwIfAborted();
  if (answer.error) throw new Refusal(`${capitalized(answer.error)}.`);
  return answer;
}
