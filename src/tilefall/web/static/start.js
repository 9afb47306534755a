// Loads the page's other scripts, and says so if a script or a style sheet does not arrive.
// If this one does not, the words in index.html stand.

/** @param {HTMLLinkElement} link */
function hasArrived(link) {
  try {
    return Boolean(link.sheet?.cssRules.length);
  } catch {
    return false;
  }
}

try {
  const links = [...document.querySelectorAll("link")];
  if (!links.filter(({ rel }) => rel === "stylesheet").every(hasArrived)) throw new Error();
  await import("./main.js");
} catch (error) {
  console.error(error);
  const retry = document.createElement("button");
  retry.textContent = "Try again";
  retry.onclick = () => location.reload();
  const words = "Part of the page did not load. Check the connection, and try again. ";
  document.getElementById("not-started")?.replaceChildren(words, retry);
}

export {};
