// What a page does without asking the server: keys, copying, uploading and the theme.

const toast = (message, kind) => Quasar.Notify.create({ message, position: "top", classes: `toast ${kind}` });

document.documentElement.style.colorScheme = localStorage.theme ?? "";

document.addEventListener("keydown", (event) => {
  const busy = event.target.closest("input, select, textarea") || document.querySelector(".q-dialog");
  if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.focus() : control.click();
});

// By the second half of a double click, the same spot may hold the next unit's order.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(".question .tile, .go button")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("click", async ({ target }) => {
  const copy = target.closest("[data-copy]");
  if (copy) {
    try {
      await navigator.clipboard.writeText(copy.dataset.copy);
      toast("Copied.", "news");
    } catch {
      toast("The browser would not copy it. Select the text and copy it by hand.", "refusal");
    }
  }
  if (target.closest("[data-theme]")) {
    const now = localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    document.documentElement.style.colorScheme = localStorage.theme = now === "dark" ? "light" : "dark";
  }
}, true);

document.addEventListener("change", async ({ target }) => {
  const file = target.dataset.upload && target.files[0];
  if (!file) return;
  const address = `${target.dataset.upload}?name=${encodeURIComponent(file.name)}`;
  const response = await fetch(address, { method: "POST", body: file });
  const text = await response.text();
  target.value = "";
  response.ok ? location.assign(text) : toast(text, "refusal");
});
