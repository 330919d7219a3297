// A line to type orders in. Tab takes a suggestion; the arrows go through them, or through history.
// What is typed stays until the table accepts it, even through a reload.
const KEPT = `command ${location.pathname}`;

export default {
  template: `
    <form class="command" @submit.prevent="send">
      <ul v-if="offered.length" id="suggestions" role="listbox" aria-label="Suggestions">
        <li v-for="([, word], at) in offered" :id="'suggestion-' + at" role="option"
            :aria-selected="at === picked" @mousedown.prevent="take(at)">{{ word }}</li>
      </ul>
      <span aria-hidden="true">&gt;</span>
      <input ref="line" v-model="text" role="combobox" aria-label="Command" aria-keyshortcuts="/"
        :aria-expanded="offered.length > 0" aria-controls="suggestions"
        :aria-activedescendant="offered[picked] && 'suggestion-' + picked" :placeholder="hint"
        autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="send"
        @focus="focused = true" @blur="focused = false" @keydown="press">
    </form>`,
  props: ["hint", "state"],
  emits: ["typed", "said"],
  data: () => ({ text: sessionStorage[KEPT] ?? "", found: ["", []], picked: -1, focused: false, history: [], back: 0 }),
  computed: {
    offered() {
      return this.focused && this.text && !this.back && this.found[0] === this.text ? this.found[1] : [];
    },
  },
  watch: {
    text(text) {
      sessionStorage[KEPT] = text;
      this.picked = -1;
      if (text !== this.history.at(-this.back)) this.back = 0;
      this.ask();
    },
    state: "ask",
  },
  methods: {
    ask() {
      if (this.text) this.$emit("typed", this.text, this.state);
    },
    // Answers may arrive in any order.
    suggest(text, state, found) {
      if (text !== this.text || state !== this.state) return;
      this.found = [text, found];
      this.picked = -1;
    },
    // A quick typist is already on the next line.
    accepted(text) {
      this.history.push(text);
      if (this.text.startsWith(text)) this.text = this.text.slice(text.length);
    },
    take(at) {
      const [offset, word] = this.offered[at];
      // The server counts code points, where a string's own indexes count UTF-16 units.
      this.text = [...this.text].slice(0, offset).join("") + word + " ";
    },
    send() {
      if (this.picked >= 0) this.take(this.picked);
      else if (this.text.trim()) this.$emit("said", this.text, seen());
    },
    press(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const count = this.offered.length;
      if (event.key === "Escape") this.$refs.line.blur();
      else if (event.key === "Tab" && count && !event.shiftKey) this.take(Math.max(this.picked, 0));
      else if (step && count) this.picked = (Math.max(this.picked, -(step > 0)) + step + count) % count;
      else if (step) {
        this.back = Math.min(Math.max(this.back - step, 0), this.history.length);
        this.text = this.back ? this.history.at(-this.back) : "";
      } else return;
      event.preventDefault();
    },
  },
};
