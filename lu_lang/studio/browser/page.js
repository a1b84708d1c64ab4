// A page of the report in a frame. A newer one loads out of sight, and takes over where the reader was.
function carryOver(old, page) {
  for (const { id, open } of old.querySelectorAll("details[id]")) Object.assign(page.getElementById(id) ?? {}, { open });
  for (const { id, value } of old.querySelectorAll("input[id], select[id]")) {
    const field = page.getElementById(id);
    if (field && field.value !== value) Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
  page.defaultView.scrollTo({ top: old.defaultView.scrollY, behavior: "instant" });
}

export default {
  template: "<div></div>",
  props: { name: String, fits: Boolean },
  mounted() {
    new MutationObserver(this.matchTheme).observe(document.body, { attributeFilter: ["class"] });
  },
  methods: {
    show(html) {
      this.drop(this.coming);
      if (!html) {
        this.drop(this.frame);
        this.frame = null;
        this.$el.style.height = "";
        return;
      }
      const src = URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" }));
      const frame = Object.assign(document.createElement("iframe"), { src, title: this.name, inert: true });
      frame.addEventListener("load", () => this.takeOver(frame));
      this.$el.append((this.coming = frame));
    },
    drop(frame) {
      if (frame) URL.revokeObjectURL(frame.src);
      frame?.remove();
    },
    takeOver(frame) {
      const [old, page] = [this.frame, frame.contentDocument];
      const wantsFocus = document.activeElement === old || !(old || this.fits);
      if (old && old !== frame) {
        carryOver(old.contentDocument, page);
        this.drop(old);
      }
      Object.assign(this, { frame, coming: null });
      frame.inert = false;
      page.addEventListener("click", this.follow, true);
      page.addEventListener("keydown", pressShortcut);
      this.matchTheme();
      if (this.fits) {
        const fit = () => (this.$el.style.height = `${page.documentElement.offsetHeight + 2}px`);
        new frame.contentWindow.ResizeObserver(fit).observe(page.documentElement);
      }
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
