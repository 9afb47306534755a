// The page's one way to the server.

/** A refusal becomes an Error with a sentence for the player. */
export async function ask(action, data = {}, signal = undefined) {
  let response;
  try {
    response = await fetch(`api/${action}`, { method: "POST", body: JSON.stringify(data), signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Run tilefall play again, then try once more.");
  }
  const answer = await response.json().catch(() => ({ error: "the server failed; see its output" }));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(`${answer.error[0].toUpperCase()}${answer.error.slice(1)}.`);
  return answer;
}
