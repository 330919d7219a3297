// What a page does without asking the server: keys, uploading and the theme.

const toast = (message, kind, timeout = 5000) =>
  Quasar.Notify.create({ message, timeout, position: "top", classes: `toast ${kind}` });

// The name of the state that is drawn. It goes with every action.
const seen = () => document.querySelector("[data-seen]")?.dataset.seen ?? null;

// Actions that the server has not yet acknowledged. A wait is shown, and a loss is told of.
const outbox = {
  waiting: new Map(),
  add(key, forget) {
    window.socket?.off("connect", this.reconnected).on("connect", this.reconnected);
    clearTimeout(this.waiting.get(key)?.timer);
    this.waiting.set(key, { forget, timer: setTimeout(() => this.hang(), 1500) });
  },
  hang() {
    sessionStorage.hanging = "yes";
    this.dismiss ??= toast("Not sent yet: waiting for the connection\u2026", "news", 0);
  },
  settle(key) {
    clearTimeout(this.waiting.get(key)?.timer);
    if (!this.waiting.delete(key) || this.waiting.size) return;
    this.dismiss?.();
    this.dismiss = null;
    delete sessionStorage.hanging;
  },
  // What was sent into a dead connection is not sent again.
  reconnected() {
    const before = [...outbox.waiting];
    setTimeout(() => {
      const lost = before.filter(([key, entry]) => outbox.waiting.get(key) === entry);
      for (const [key, { forget }] of lost) forget(), outbox.settle(key);
      if (lost.length) outbox.confess();
    }, 3000);
  },
  confess() {
    delete sessionStorage.hanging;
    toast("The connection broke, and your last tap may not have arrived. Look before you try again.", "refusal", 15000);
  },
};

addEventListener("load", () => sessionStorage.hanging && outbox.confess());

// Whether the dialog's form holds text that the server does not.
const typedText = () =>
  [...document.querySelectorAll(".dialog form [name]:read-write")].some(
    (field) => field.value.trim() && field.value !== field.dataset.value,
  );

addEventListener("beforeunload", (event) => typedText() && event.preventDefault());

document.documentElement.dataset.scheme = localStorage.theme ?? "";

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return document.querySelector(".dialog [data-closes]")?.click();
  const busy = event.target.closest("input, select, textarea") || document.querySelector(".q-dialog");
  if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.focus() : control.click();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme]")) {
    const now = localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    document.documentElement.dataset.scheme = localStorage.theme = now === "dark" ? "light" : "dark";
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
