// Carries actions to the server of `tilefall play`. The built site has its own file of this name.

const NO_ANSWER = "The server does not answer. Run tilefall play again, then try once more.";
// In milliseconds, for a quick action.
const SLOW = 2_000;
const HUNG = 8_000;

/** A link leaves out the token, which would let its reader use the server. */
export const links = {
  start: `${location.origin}/`,
  note: "Paste it into any tilefall page to play it.",
};

/** The saves are the whole server's, as its path has a new token at each start. */
export const storageScope = "/";

/** @type {TransportListener | null} */
let listener = null;
let requests = 0;

/** @param {TransportListener} page */
export function reportTo(page) {
  listener = page;
}

/** @type {(action: string, body: string, signal: AbortSignal | undefined, isSlow: boolean) => Promise<any>} */
export async function send(action, body, signal, isSlow) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  signal?.addEventListener("abort", giveUp);
  const stopWatching = isSlow ? pingMeanwhile(giveUp) : limitTime(giveUp, action !== "ping");
  try {
    const response = await fetch(`api/${action}`, { method: "POST", body, signal: request.signal });
    if (response.status === 500) return { error: "the server failed; see its output" };
    return await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error(NO_ANSWER);
  } finally {
    stopWatching();
  }
}

/**
 * A search may take minutes, so meanwhile the server has to answer a ping.
 * @type {(giveUp: () => void) => () => void}
 */
function pingMeanwhile(giveUp) {
  const timer = setInterval(() => send("ping", "{}", undefined, false).catch(giveUp), SLOW);
  return () => clearInterval(timer);
}

/** @type {(giveUp: () => void, isShown: boolean) => () => void} */
function limitTime(giveUp, isShown) {
  const owner = `request ${(requests += 1)}`;
  const timers = [setTimeout(giveUp, HUNG)];
  if (isShown) {
    timers.push(setTimeout(() => listener?.wait(owner, { text: "Waiting for the server…" }), SLOW));
  }
  return () => {
    timers.forEach(clearTimeout);
    listener?.wait(owner, null);
  };
}
