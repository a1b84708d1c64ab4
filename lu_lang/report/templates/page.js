"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Sorting

const collator = new Intl.Collator("en", { numeric: true });

function valueOf(cell) {
  const number = cell.dataset.order ?? cell.textContent.trim().replace(/^[<>≤]|,/g, "");
  return Number.isNaN(parseFloat(number)) ? -Infinity : parseFloat(number);
}

function sortBy(head) {
  const [table, at] = [head.closest("table"), head.cellIndex];
  const sign = head.ariaSort === "ascending" ? -1 : 1;
  const order = at
    ? (one, other) => valueOf(one) - valueOf(other) || 0
    : (one, other) => collator.compare(one.textContent, other.textContent);
  for (const other of head.parentNode.cells) other.ariaSort = null;
  head.ariaSort = sign > 0 ? "ascending" : "descending";
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((one, other) => sign * order(one.cells[at], other.cells[at])));
}

for (const head of all(".sorts thead th")) {
  const button = Object.assign(document.createElement("button"), { ariaLabel: `Sort by ${head.textContent}` });
  if (!head.querySelector("a")) button.append(...head.childNodes);
  button.addEventListener("click", () => sortBy(head));
  head.append(button);
}

// Graphs

const [LEGIBLE, ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM] = [0.75, 1.25, 0.1, 6];

for (const graph of all(".graph")) {
  const [buttons, sheet] = graph.children;
  const picture = sheet.querySelector("svg");
  const natural = picture.width.baseVal.value;
  // The studio's pane is so narrow that a legible picture would show only its corner.
  const least = graph.closest(".pane") ? 0 : LEGIBLE * natural;
  picture.style.width = `clamp(${least}px, 100%, ${natural}px)`;

  // The point under the pointer, or else the middle, stays where it is.
  const zoom = (factor, x = sheet.clientWidth / 2, y = sheet.clientHeight / 2) => {
    const [before, left, top] = [picture.getBoundingClientRect().width, sheet.scrollLeft, sheet.scrollTop];
    const after = Math.min(MOST_ZOOM * natural, Math.max(LEAST_ZOOM * natural, before * factor));
    picture.style.width = `${after}px`;
    sheet.scrollTo((left + x) * (after / before) - x, (top + y) * (after / before) - y);
  };
  const actions = { in: () => zoom(ZOOM_STEP), out: () => zoom(1 / ZOOM_STEP), fit: () => (picture.style.width = "100%") };
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => actions[target.dataset.zoom]?.());
  graph.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey) actions[{ "+": "in", "=": "in", "-": "out", 0: "fit" }[key]]?.();
  });
  sheet.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const { left, top } = sheet.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  }, { passive: false });
  sheet.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
    if (buttons === 1 && pointerType === "mouse") sheet.scrollBy(-movementX, -movementY);
  });
}

// The card filter

// Letter case, accents and curly marks don't count, as they don't in a reference to a card.
const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase();

const box = document.querySelector(".search");
const [words, kind, count] = ["words", "kind", "count"].map((id) => document.getElementById(id));
const cards = all(".card").map((card) => [card, plain(card.querySelector(".face").textContent)]);

// Each entry of the history keeps its filter, for Back and for a reload.
function filterCards(filter) {
  if (!box) return;
  [words.value, kind.value] = filter;
  history.replaceState({ filter }, "");
  const wanted = plain(words.value).split(/\s+/);
  let shown = 0;
  for (const [card, text] of cards) {
    const ofKind = !kind.value || card.dataset.kind === kind.value;
    card.hidden = !(ofKind && wanted.every((word) => text.includes(word)));
    shown += !card.hidden;
  }
  count.value = shown ? `${shown} of ${cards.length}` : "No card matches.";
}

const restoreFilter = () => box && filterCards(history.state?.filter ?? [words.value, kind.value]);
if (box) box.hidden = false;
box?.addEventListener("input", () => {
  filterCards([words.value, kind.value]);
  const section = box.closest("section");
  if (section.getBoundingClientRect().top < 0) section.scrollIntoView();
});
restoreFilter();
addEventListener("pageshow", restoreFilter);
addEventListener("popstate", restoreFilter);

// Links

const idIn = (hash) => decodeURIComponent(hash.slice(1));

function reveal(hash) {
  const target = document.getElementById(idIn(hash));
  if (target?.hidden) filterCards(["", ""]);
  for (let part = target; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
  }
  return target;
}

// A link that leads where the address already points makes no event of its own.
document.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === `#${idIn(location.hash)}`) reveal(location.hash);
});

// Back returns to the place and the filter that the reader left.
let isGoingBack = false;
addEventListener("popstate", ({ state }) => (isGoingBack = Boolean(state)));
addEventListener("hashchange", () => isGoingBack || reveal(location.hash)?.scrollIntoView());
if (!document.getElementById(idIn(location.hash))?.hidden) reveal(location.hash)?.scrollIntoView();

// The theme. In a frame, the page around it chooses.

const theme = document.getElementById("theme");
if (theme && window === window.top) {
  const choose = (isDark) => {
    theme.ariaPressed = isDark;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  };
  theme.hidden = false;
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => choose(system.matches));
  theme.ariaPressed = system.matches;
  theme.addEventListener("click", () => choose(theme.ariaPressed !== "true"));
}

// Print has every panel open.

let closed = [];
addEventListener("beforeprint", () => {
  closed = all("details.panel:not([open])");
  for (const part of closed) part.open = true;
});
addEventListener("afterprint", () => {
  for (const part of closed) part.open = false;
});
