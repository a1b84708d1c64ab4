// HTML from the server. When it is replaced, the focus and the scrolling stay where they were.
const keyOf = (part) => `${part.dataset.do} ${part.dataset.with}`;

export default {
  template: `<div @click="act" @keydown="press" @change="slide" @pointerdown="hold"></div>`,
  props: { html: String },
  mounted() {
    this.fill();
  },
  watch: {
    html() {
      this.fill();
    },
  },
  methods: {
    all(selector) {
      return [...this.$el.querySelectorAll(selector)];
    },
    // A button that was replaced between the press and the release would never be clicked.
    hold() {
      const [listening, held] = [new AbortController(), (this.held = this.html)];
      const release = () => {
        listening.abort();
        setTimeout(() => {
          this.held = null;
          if (this.html !== held) this.fill();
        });
      };
      for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, release, { signal: listening.signal });
    },
    fill() {
      if (this.held) return;
      const focused = this.$el.contains(document.activeElement) && document.activeElement;
      const scrolled = new Map(this.all("[data-scroll]").map((it) => [it.dataset.scroll, it.scrollTop]));
      const opened = new Set(this.all("details[open]").map((it) => it.dataset.name));
      this.$el.innerHTML = this.html;
      for (const part of this.all("details")) part.open ||= opened.has(part.dataset.name);
      for (const part of this.all("[data-scroll]")) {
        part.scrollTop = part.dataset.scroll === "end" ? part.scrollHeight : (scrolled.get(part.dataset.scroll) ?? 0);
      }
      const current = this.all("[aria-current=true]").at(-1);
      if (current && keyOf(current) !== this.current) current.scrollIntoView({ block: "nearest" });
      this.current = current && keyOf(current);
      if (focused) {
        const same = this.all("[data-do]:enabled").find((it) => keyOf(it) === keyOf(focused));
        (same ?? this.all("[data-first]")[0])?.focus({ preventScroll: true });
      }
    },
    async focus() {
      await this.$nextTick();
      this.all("[data-first]")[0]?.focus({ preventScroll: true });
    },
    send(part, argument = part.dataset.with ?? "") {
      this.$emit("act", { verb: part.dataset.do, argument });
    },
    act({ target }) {
      const part = target.closest("[data-do]:not(input)");
      if (part) this.send(part);
    },
    slide({ target }) {
      if (target.dataset.do) this.send(target, target.value);
    },
    press(event) {
      const { key, target } = event;
      const step = { ArrowDown: 1, ArrowUp: -1 }[key];
      const list = target.closest("[data-list]");
      if (step && list) {
        const items = [...list.querySelectorAll("[data-do]")];
        items[items.indexOf(target) + step]?.focus();
      } else if (target.matches("[role=button]") && (key === "Enter" || key === " ")) {
        this.send(target);
      } else return;
      event.preventDefault();
    },
  },
};
