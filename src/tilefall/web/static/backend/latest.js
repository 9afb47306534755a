// The latest request wins.

/** A place for one task at a time. A new task aborts the one before, which then ends in silence. */
export function latest() {
  let controller = new AbortController();
  return {
    cancel: () => controller.abort(),

    /** @param {(signal: AbortSignal) => unknown} task */
    async run(task) {
      controller.abort();
      controller = new AbortController();
      const { signal } = controller;
      try {
        await task(signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    },
  };
}

/**
 * Wait, and then throw if the task has been aborted meanwhile.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
