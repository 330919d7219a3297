// Draws the tree of a Panel (nodes.py), and reports what is done to it.
import { Fragment, h } from "vue";

const FIELDS = ["input", "select", "textarea"];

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
    onClick(event) {
      event.stopPropagation();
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
function field({ value = "", ...attributes }) {
  return {
    ...attributes,
    "data-value": value,
    onVnodeMounted({ el }) {
      if (!["file", "checkbox"].includes(el.type)) el.value = value;
      if (attributes.autofocus) el.focus(), el.select?.();
    },
    onVnodeUpdated({ el }, before) {
      const typing = "live" in attributes && el === document.activeElement;
      if (before.props["data-value"] !== value && !typing) el.value = value;
    },
  };
}

// Scrolls a node into view whenever its `reveal` takes a new value, on screens that fit `reveal-if`.
function revealed(attributes) {
  const mark = attributes.reveal && matchMedia(attributes["reveal-if"] ?? "all").matches && attributes.reveal;
  const show = ({ el }, before) => before?.props["data-mark"] !== mark && el.scrollIntoView({ block: "nearest" });
  return mark ? { "data-mark": mark, onVnodeMounted: show, onVnodeUpdated: show } : {};
}

function draw(node, act) {
  if (typeof node === "string") return node;
  const [name, given, children, action] = node;
  const [tag, ...classes] = name.split(".");
  const attributes = FIELDS.includes(tag) ? field(given) : { ...given, ...revealed(given) };
  const events = action ? listener(tag, given, (...values) => act(action, ...values)) : {};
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
  methods: {
    act(...values) {
      this.$emit("act", ...values);
    },
  },
  render() {
    return h("div", { class: "panel" }, [h(Tree, { tree: this.tree, act: this.act })]);
  },
};
