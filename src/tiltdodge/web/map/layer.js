// Hands one layer's content to the map that it is in (view.js).
export default {
  props: ["name", "content"],
  inject: ["take"],
  watch: {
    content: {
      immediate: true,
      handler(text) {
        if (text) this.take(this.name, JSON.parse(text));
      },
    },
  },
  render: () => null,
};
