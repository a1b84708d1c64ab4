"use strict";

// Letter case, accents and curly marks don't count, as they don't in a reference to a card.
const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase();

const box = document.querySelector(".search");
if (box) {
  const [words, kind, count] = ["words", "kind", "count"].map((id) => document.getElementById(id));
  const cards = [...document.querySelectorAll(".card")].map((card) => [card, plain(card.textContent)]);
  const filter = () => {
    const wanted = plain(words.value).split(/\s+/);
    let shown = 0;
    for (const [card, text] of cards) {
      const ofKind = !kind.value || card.dataset.kind === kind.value;
      card.hidden = !(ofKind && wanted.every((word) => text.includes(word)));
      shown += !card.hidden;
    }
    count.value = shown ? `${shown} of ${cards.length}` : "No card matches.";
  };
  box.addEventListener("input", filter);
  box.hidden = false;
  filter();
}

for (const link of document.querySelectorAll('a[href^="#mission-"]')) {
  link.addEventListener("click", () => (document.querySelector(link.hash).open = true));
}

let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const part of closed) part.open = true;
});
addEventListener("afterprint", () => {
  for (const part of closed) part.open = false;
});
