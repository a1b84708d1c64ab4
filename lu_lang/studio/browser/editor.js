// The editor's half in the browser. The server counts characters, and CodeMirror UTF-16 units.
import * as CM from "nicegui-codemirror";

const LONGEST_EDIT = 150_000; // A message on the socket holds a megabyte.
const PAIRS = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;
const fromServer = CM.Annotation.define();
const setMarks = CM.StateEffect.define();
const setKeyTip = CM.StateEffect.define();

const offsetOf = (doc, position) => position - (doc.sliceString(0, position).match(PAIRS) ?? []).length;

function positionsIn(doc) {
  const pairs = [...doc.toString().matchAll(PAIRS)].map((pair, before) => pair.index - before);
  return (offset) => Math.min(doc.length, offset + pairs.filter((at) => at < offset).length);
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function highlighter(patterns) {
  const groups = Object.entries(patterns).map(([name, pattern]) => `(?<${name}>${pattern})`);
  const matcher = new CM.MatchDecorator({
    regexp: new RegExp(groups.join("|"), "gi"),
    decoration: ({ groups }) => CM.Decoration.mark({ class: `lu-${Object.keys(groups).find((it) => groups[it])}` }),
  });
  const plugin = (view) => ({
    colours: matcher.createDeco(view),
    update(update) {
      this.colours = matcher.updateDeco(update, this.colours);
    },
  });
  return CM.ViewPlugin.define(plugin, { decorations: (it) => it.colours });
}

const marks = CM.StateField.define({
  create: () => CM.Decoration.none,
  update: (old, change) => change.effects.find((it) => it.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => CM.EditorView.decorations.from(field),
});

// A tip that was asked for by key stays until the cursor moves.
const keyTip = CM.StateField.define({
  create: () => null,
  update: (old, change) =>
    change.effects.find((it) => it.is(setKeyTip))?.value ?? (change.docChanged || change.selection ? null : old),
  provide: (field) => CM.showTooltip.from(field),
});

function findingsBetween(state, start, end) {
  const found = [];
  state.field(marks).between(start, end, (from, to, mark) => void found.push({ ...mark.spec.finding, from, to }));
  return found;
}

function mend(view, finding, insert) {
  const changes = { from: finding.from, to: finding.isEmpty ? finding.from : finding.to, insert };
  view.dispatch({ changes, effects: CM.closeHoverTooltips });
  view.focus();
  return true;
}

function mendLine(view) {
  const { head } = view.state.selection.main;
  const { from, to } = view.state.doc.lineAt(head);
  const near = [...findingsBetween(view.state, head, head), ...findingsBetween(view.state, from, to)];
  const finding = near.find((it) => it.fixes.length);
  return Boolean(finding) && mend(view, finding, finding.fixes[0]);
}

const findingTip = CM.hoverTooltip((view, position) =>
  findingsBetween(view.state, position, position).map((finding) => {
    const fixes = finding.fixes.map((text) =>
      Object.assign(element("button", "fix", `Change to ${text}`), { onclick: () => mend(view, finding, text) }),
    );
    const hints = [...finding.hints, ...(finding.isStale ? ["Checking again…"] : [])].map((hint) => element("p", "muted", hint));
    const dom = element("div", `tip ${finding.severity}`, element("p", "", finding.message), ...hints, ...fixes);
    return { pos: finding.from, end: finding.to, create: () => ({ dom }) };
  }),
);

// The smallest change keeps the cursor and the history of undoing in place.
function changeBetween(old, text) {
  const most = Math.min(old.length, text.length);
  let [from, same] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (same < most - from && old.at(-1 - same) === text.at(-1 - same)) same++;
  return { from, to: old.length - same, insert: text.slice(from, text.length - same) };
}

export default {
  template: "<div></div>",
  props: { patterns: Object },
  mounted() {
    Object.assign(this, { states: new Map(), waiting: new Map(), asked: 0, access: new CM.Compartment() });
    this.view = new CM.EditorView({ parent: this.$el, extensions: CM.EditorView.editable.of(false) });
    // NiceGUI makes its socket once everything is mounted.
    setTimeout(() => {
      window.socket.on("connect", () => this.$emit("ready"));
      window.socket.on("disconnect", () => this.lock(true));
      if (window.socket.connected) this.$emit("ready");
    });
  },
  methods: {
    show(name, text, edition, isLocked) {
      if (name !== this.name) {
        this.states.set(this.name, this.view.state);
        this.view.setState(this.states.get(name) ?? CM.EditorState.create({ doc: text, extensions: this.extensions(name) }));
      }
      Object.assign(this, { name, edition, edits: 0 });
      const old = this.view.state.doc.toString();
      if (old !== text) this.view.dispatch({ changes: changeBetween(old, text), annotations: fromServer.of(true) });
      this.lock(isLocked);
    },
    lock(isLocked) {
      this.view.dispatch({ effects: this.access.reconfigure(CM.EditorState.readOnly.of(isLocked)) });
    },
    reveal(offset) {
      const anchor = positionsIn(this.view.state.doc)(offset);
      const effects = CM.EditorView.scrollIntoView(anchor, { y: "start", yMargin: 90 });
      this.view.dispatch({ selection: { anchor }, effects, annotations: fromServer.of(true) });
      this.focus();
    },
    async focus() {
      await this.$nextTick();
      this.view.focus();
    },
    mark(edition, edits, findings) {
      if (edition !== this.edition || edits !== this.edits) return;
      const { doc } = this.view.state;
      const at = positionsIn(doc);
      const ranges = findings.flatMap((it) => {
        const [from, to] = [at(it.from), at(Math.max(it.to, it.from + 1))];
        const finding = { ...it, isEmpty: it.from === it.to };
        return from < to ? [CM.Decoration.mark({ class: `marked ${it.isStale ? "stale" : it.severity}`, finding }).range(from, to)] : [];
      });
      this.view.dispatch({ effects: setMarks.of(CM.Decoration.set(ranges, true)) });
    },
    ask(what, state, position) {
      this.$emit("ask", { what, number: ++this.asked, offset: offsetOf(state.doc, position) });
      return new Promise((resolve) => this.waiting.set(this.asked, resolve));
    },
    answer(number, value) {
      this.waiting.get(number)?.(value);
      this.waiting.delete(number);
    },
    report({ changes, startState, state, docChanged, selectionSet, transactions }) {
      if (!(docChanged || selectionSet) || transactions.some((it) => it.annotation(fromServer))) return;
      const edits = [];
      changes.iterChanges((from, to, _, __, text) =>
        edits.push([offsetOf(startState.doc, from), offsetOf(startState.doc, to), text.toString().toWellFormed()]),
      );
      this.edits += edits.length > 0;
      this.$emit("edit", { edition: this.edition, changes: edits, cursor: offsetOf(state.doc, state.selection.main.head) });
    },
    async complete({ state, pos, explicit }) {
      if (!explicit && !/[\p{L}"“]/u.test(state.sliceDoc(pos - 1, pos))) return null;
      const offer = await this.ask("completion", state, pos);
      if (!offer) return null;
      const at = positionsIn(state.doc);
      const options = offer.options.map(({ label, role, detail, about, parts }) => ({
        ...{ label, detail, type: role, info: about || undefined },
        apply(view, _, from, to) {
          const changes = { from, to: to + at(offer.to) - pos, insert: parts.join("") };
          view.dispatch({ changes, selection: { anchor: from + parts[0].length }, scrollIntoView: true });
        },
      }));
      return { from: at(offer.from), options };
    },
    async hover(view, pos) {
      // The server makes this HTML, and a pack's text is escaped in it.
      const innerHTML = await this.ask("hover", view.state, pos);
      return innerHTML && { pos, create: () => ({ dom: Object.assign(element("div", "tip"), { innerHTML }) }) };
    },
    async explain(view) {
      const { selection } = view.state;
      const tip = await this.hover(view, selection.main.head);
      if (tip && view.state.selection.eq(selection)) view.dispatch({ effects: setKeyTip.of(tip) });
    },
    fitsTheSocket(change) {
      let length = 0;
      change.changes.iterChanges((...parts) => (length += parts[4].length + 20));
      if (length <= LONGEST_EDIT || change.annotation(fromServer)) return true;
      Quasar.Notify.create({ message: "That is too much for one edit. Paste it in parts.", classes: "told" });
      return false;
    },
    extensions(name) {
      const emitting = (event) => () => (this.$emit(event), true);
      const language = { autocomplete: this.complete, commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "{"] } };
      const keys = [
        { key: "Mod-.", run: mendLine },
        { key: "Mod-i", run: (view) => Boolean(this.explain(view)) },
        { key: "F12", run: emitting("definition") },
        { key: "F8", run: emitting("finding") },
        { key: "Shift-Alt-f", run: emitting("tidy") },
      ];
      return [
        CM.keymap.of(keys),
        CM.basicSetup,
        CM.EditorView.lineWrapping,
        CM.EditorView.contentAttributes.of({ "aria-label": name }),
        CM.EditorView.updateListener.of(this.report),
        CM.EditorState.changeFilter.of(this.fitsTheSocket),
        CM.EditorState.languageData.of(() => [language]),
        CM.indentService.of((context, position) => {
          const before = context.lineAt(position, -1).text;
          if (/^\s*}/.test(context.textAfterPos(position))) return 0;
          return /{\s*$/.test(before) ? 2 : null;
        }),
        highlighter(this.patterns),
        marks,
        keyTip,
        findingTip,
        CM.hoverTooltip(this.hover, { hideOnChange: true }),
        this.access.of([]),
      ];
    },
  },
};
