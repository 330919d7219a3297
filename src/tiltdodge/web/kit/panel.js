// Draws the tree of a Panel (nodes.py), and reports what is done to it.
import { Fragment, h } from "vue";

const FIELDS = ["input", "select", "textarea"];

async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.", "news");
    return true;
  } catch {
    toast("The browser would not copy it. Select the text and copy it by hand.", "refusal");
    return false;
  }
}

// By the second half of a double click, the same spot may hold something that no one has read.
function firstClickOnly(event) {
  if (event.detail < 2 || event.target.closest("[repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}

function listener(tag, attributes, send) {
  if (tag === "form") {
    return {
      onSubmit(event) {
        event.preventDefault();
        send(Object.fromEntries(new FormData(event.target, event.submitter)));
      },
    };
  }
  if (FIELDS.includes(tag)) {
    const read = ({ target }) => send(target.type === "checkbox" ? target.checked : target.value);
    return "live" in attributes ? { onInput: read } : { onChange: read };
  }
  return {
    async onClick(event) {
      event.stopPropagation();
      if (attributes.drops && typedText() && !confirm("Drop what you have typed?")) return;
      if (attributes["data-copy"] && !(await copied(attributes["data-copy"]))) return;
      if (!attributes.point) return send();
      const svg = event.currentTarget.closest("svg");
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      send(at.x, at.y);
    },
    onKeydown(event) {
      if (attributes.role !== "button" || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      send();
    },
  };
}

// A field is written to only when the server's value changes, so a redraw spares what is being typed.
function field({ value = "", ...attributes }, reports) {
  return {
    ...attributes,
    onInputCapture: ({ target }) => (target.unsent = reports),
    onChangeCapture: ({ target }) => (target.unsent = false),
    "data-value": value,
    onVnodeMounted({ el }) {
      if (!["file", "checkbox"].includes(el.type)) el.value = value;
      if (attributes.autofocus) el.focus(), el.select?.();
    },
    onVnodeUpdated({ el }, before) {
      const typing = ("live" in attributes || el.unsent) && el === document.activeElement;
      if (before.props["data-value"] !== value && !typing) el.value = value;
    },
  };
}

// Scrolls a node into view whenever its `reveal` takes a new value, on screens that fit `reveal-if`.
function revealed(attributes) {
  const mark = attributes.reveal && matchMedia(attributes["reveal-if"] ?? "all").matches && attributes.reveal;
  // Only once every panel is drawn, or the page would be laid out for each.
  const scroll = (node) => requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" }));
  const show = ({ el }, before) => before?.props["data-mark"] !== mark && scroll(el);
  return mark ? { "data-mark": mark, onVnodeMounted: show, onVnodeUpdated: show } : {};
}

function draw(node, act) {
  if (typeof node === "string") return node;
  const [name, given, children, action] = node;
  const [tag, ...classes] = name.split(".");
  const attributes = FIELDS.includes(tag) ? field(given, Boolean(action)) : { ...given, ...revealed(given) };
  const once = !FIELDS.includes(tag) && !given.repeats;
  const send = (...values) => action && act(action, values, once);
  const events = action || given["data-copy"] ? listener(tag, given, send) : {};
  const props = { ...attributes, ...events, class: classes.join(" ").trim() || undefined };
  return h(tag || "div", props, children.map((child) => draw(child, act)));
}

// A component of its own, which Vue skips while `tree` stays the same.
const Tree = {
  props: ["tree", "act"],
  render() {
    return h(Fragment, JSON.parse(this.tree).map((node) => draw(node, this.act)));
  },
};

export default {
  props: ["tree"],
  emits: ["act"],
  data: () => ({ unanswered: {} }),
  methods: {
    // The same action on the same drawing counts once, until the server has answered it.
    act(key, values, once) {
      const occasion = JSON.stringify([values, seen()]) + this.tree;
      if (once && this.unanswered[key] === occasion) {
        return toast("That is stale: it was sent twice, and counts once.", "refusal");
      }
      this.unanswered[key] = occasion;
      if (once) outbox.add(key, () => delete this.unanswered[key]);
      this.$emit("act", key, seen(), ...values);
    },
    received(key) {
      outbox.settle(key);
    },
    answered(key) {
      outbox.settle(key);
      delete this.unanswered[key];
    },
  },
  // When the control in use is drawn away, the keyboard goes on from its `home`, or in the box that took its place.
  beforeUpdate() {
    this.focused = this.$el.contains(document.activeElement) && document.activeElement;
  },
  updated() {
    if (!this.focused || this.$el.contains(document.activeElement)) return;
    const label = CSS.escape(this.focused.getAttribute("aria-label"));
    const next = this.$el.querySelector("[data-home]") ?? this.$el.querySelector(`input[aria-label="${label}"]`);
    next?.focus({ preventScroll: true });
  },
  unmounted() {
    Object.keys(this.unanswered).forEach((key) => outbox.settle(key));
  },
  render() {
    return h("div", { class: "panel", onClickCapture: firstClickOnly }, [h(Tree, { tree: this.tree, act: this.act })]);
  },
};
