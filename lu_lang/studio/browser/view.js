// HTML from the server. When it is replaced, the focus and the scrolling stay where they were.
const FOCUSABLE = "[data-do]:not(:disabled), [data-scroll], summary";

function keyOf(part) {
  const { dataset } = part.matches("summary") ? part.parentElement : part;
  return JSON.stringify([dataset.do, dataset.with, dataset.scroll, dataset.name]);
}

export default {
  template: `<div tabindex="-1" @click="act" @keydown="press" @change="slide" @pointerdown="hold"></div>`,
  props: { html: String, summons: Number },
  mounted() {
    this.update();
  },
  watch: {
    html: { handler: "update", flush: "post" },
    summons: { handler: "update", flush: "post" },
  },
  methods: {
    all(selector) {
      return [...this.$el.querySelectorAll(selector)];
    },
    // A button that was replaced between the press and the release would never be clicked.
    hold() {
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        setTimeout(() => {
          this.isHeld = false;
          this.update();
        });
      };
      this.isHeld = true;
      for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(end, release, { signal: listening.signal });
    },
    update() {
      if (this.isHeld) return;
      if (this.html !== this.filled) this.fill();
      if (this.summons > (this.answered ?? 0)) this.focusOn(this.all("[data-first]")[0]);
      Object.assign(this, { filled: this.html, answered: this.summons });
    },
    fill() {
      const focused = this.$el.contains(document.activeElement) && keyOf(document.activeElement);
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
      if (focused) this.focusOn(this.all(FOCUSABLE).find((it) => keyOf(it) === focused) ?? this.all("[data-first]")[0]);
    },
    // Where the part has gone, the view itself keeps the focus, so that Tab goes on from here.
    focusOn(part) {
      (part ?? this.$el).focus({ preventScroll: true });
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
      if (key === " " && target.matches("button") && !event.repeat) this.hold();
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
