// A page of the report in a frame. A newer one loads out of sight, and takes over where the reader was.
function carryOver(old, page) {
  for (const { id, open } of old.querySelectorAll("details[id]")) Object.assign(page.getElementById(id) ?? {}, { open });
  for (const { id, value } of old.querySelectorAll("input[id], select[id]")) {
    const field = page.getElementById(id);
    if (field && field.value !== value) Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
  // What lies above may have grown, so the reader stays beside the same part.
  const topOf = (part) => part.getBoundingClientRect().top;
  const isPassed = (part) => part.checkVisibility() && topOf(part) <= 0 && page.getElementById(part.id);
  const mark = [...old.querySelectorAll("main [id]")].findLast(isPassed);
  const top = mark ? page.defaultView.scrollY + topOf(page.getElementById(mark.id)) - topOf(mark) : old.defaultView.scrollY;
  page.defaultView.scrollTo({ top, behavior: "instant" });
}

// The same part of the newer page: by its id, or by its place below the nearest part that has one.
function counterpart(part, page) {
  const home = part?.closest("[id]");
  if (!home || home === part) return home && page.getElementById(home.id);
  const at = [...home.querySelectorAll(part.localName)].indexOf(part);
  return page.getElementById(home.id)?.querySelectorAll(part.localName)[at];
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
      const isElsewhere = document.activeElement.closest("[role=dialog], .status");
      const wantsFocus = document.activeElement === old || !(old || this.fits || isElsewhere);
      let focused;
      if (old && old !== frame) {
        carryOver(old.contentDocument, page);
        focused = counterpart(old.contentDocument.activeElement, page);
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
      if (wantsFocus) {
        frame.focus();
        focused?.focus({ preventScroll: true });
      }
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
