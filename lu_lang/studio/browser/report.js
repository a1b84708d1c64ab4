// The report in a frame. A newer one loads out of sight, and takes over where the reader was.
export default {
  template: "<div></div>",
  props: { address: String },
  mounted() {
    new MutationObserver(this.matchTheme).observe(document.body, { attributeFilter: ["class"] });
  },
  watch: {
    address(src) {
      const frame = Object.assign(document.createElement("iframe"), { src, title: "The design report", inert: true });
      frame.addEventListener("load", () => this.takeOver(frame));
      this.coming?.remove();
      this.$el.append((this.coming = frame));
    },
  },
  methods: {
    takeOver(frame) {
      const [old, page] = [this.frame, frame.contentDocument];
      const wantsFocus = [old, document.body].includes(document.activeElement);
      if (old && old !== frame) {
        for (const { id, open } of old.contentDocument.querySelectorAll("details[id]")) {
          Object.assign(page.getElementById(id) ?? {}, { open });
        }
        frame.contentWindow.scrollTo({ top: old.contentWindow.scrollY, behavior: "instant" });
        old.remove();
      }
      Object.assign(this, { frame, coming: null });
      frame.inert = false;
      page.addEventListener("click", this.follow, true);
      page.addEventListener("keydown", pressShortcut);
      this.matchTheme();
      if (wantsFocus) this.focus();
    },
    follow(event) {
      const link = event.target.closest("[data-line]");
      if (!link) return;
      event.preventDefault();
      this.$emit("source", { file: link.dataset.file, line: Number(link.dataset.line) });
    },
    matchTheme() {
      const theme = document.body.classList.contains("body--dark") ? "dark" : "light";
      if (this.frame) this.frame.contentDocument.documentElement.dataset.theme = theme;
    },
    async focus() {
      await this.$nextTick();
      this.frame?.focus();
    },
  },
};
