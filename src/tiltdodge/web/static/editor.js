// A field reports when it is left, so leaving the page must not lose what is being typed.
let unsent = false;

document.addEventListener("change", ({ target }) => {
  unsent ||= Boolean(target.closest(".editor")) && !window.socket?.connected;
});

// What was changed while the connection was down is sent once it is back.
addEventListener("load", () => window.socket?.on("connect", () => setTimeout(() => (unsent = false), 2000)));

// A fault must not stay hidden. The fold is left open once it is put right.
new MutationObserver(() => {
  for (const fold of document.querySelectorAll('details[data-unfold="true"]')) fold.open = true;
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-unfold"] });

addEventListener("beforeunload", (event) => {
  if (!document.querySelector(".editor")) return;
  document.activeElement?.blur();
  if (unsent) event.preventDefault();
});
