// Has the service worker store the site, tries again until it has, and tells how that stands.

const FIRST_RETRY_SECONDS = 3;
const LAST_RETRY_SECONDS = 120;

/**
 * Nothing is downloaded until `turn` resolves, so that the page's own downloads come first.
 * @type {(script: URL, turn: Promise<unknown>, tell: (copy: OfflineCopy) => void) => Promise<void>}
 */
export async function keepOfflineCopy(script, turn, tell) {
  if (!navigator.serviceWorker) return; // only a secure page has one
  const isOwn = navigator.serviceWorker.controller?.scriptURL === script.href;
  tell(isOwn ? "ready" : "saving");
  await turn;
  let seconds = FIRST_RETRY_SECONDS;
  while (!(await install(script)) && !isOwn) {
    tell("failed");
    await timeOrConnection(seconds);
    seconds = Math.min(2 * seconds, LAST_RETRY_SECONDS);
    tell("saving");
  }
  tell("ready");
}

/**
 * Resolves to whether some whole version is stored.
 * @param {URL} script
 */
async function install(script) {
  try {
    const registration = await navigator.serviceWorker.register(script);
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) =>
        worker.addEventListener("statechange", resolve, { once: true }),
      );
    }
    return registration.active !== null;
  } catch {
    return false;
  }
}

/** @param {number} seconds */
function timeOrConnection(seconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds);
    addEventListener("online", resolve, { once: true });
  });
}
