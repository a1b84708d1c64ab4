// The pages of the booklet.

#import "style.typ": *

#let _die(section) = {
  let side(face) = box(baseline: 0.3em, width: 1.3em * calc.max(1, face.signs.len(), face.number.clusters().len() / 2), height: 1.3em,
    radius: 0.2em, fill: rgb(section.die.colour), stroke: 0.5pt + ink,
    middle(if face.number != "" { text(size: 0.85em, weight: "bold", fill: rgb(section.die.ink), face.number) } else {
      stack(dir: ltr, ..face.signs.map(sign => emblem(sign, 0.9em, rgb(section.die.ink))))
    }),
  )
  par[*#section.name:* #section.faces.map(face => box[#face.count × #side(face)#if face.words != "" [ #face.words]]).join(", ")]
}

#let _section(section, size, width) = block(width: width, inset: (bottom: size * 0.6), {
  set text(size: size)
  set par(leading: 0.32em, spacing: 0.6em)
  if section.heading != none {
    block(width: 100%, below: 0.55em, inset: (top: 0.5em, bottom: 0.25em), stroke: (bottom: 0.5pt + brass),
      text(size: 1.2em, font: title-font, weight: "bold", spaced(section.heading)))
  }
  if "die" in section { _die(section) } else { for runs in section.text { par(rich(runs)) } }
})

// Two columns, split where they come out most even. Needs context.
#let _columns(sections, size, width) = {
  let wide = width * 0.475
  let blocks = sections.map(section => _section(section, size, wide))
  let heights = blocks.map(part => measure(part).height)
  let tallest(at) = calc.max(heights.slice(0, at).sum(default: 0pt), heights.slice(at).sum(default: 0pt))
  let at = range(blocks.len(), 0, step: -1).sorted(key: tallest).first()
  grid(columns: (wide, wide), column-gutter: width * 0.05, stack(..blocks.slice(0, at)), stack(..blocks.slice(at)))
}

// `body` takes the size of the text and the width.
#let _page(face, words, body) = {
  let (width, height) = points(face.stock.safe)
  middle(plaque(width * 0.97, height - width * 0.03, 12pt, stroke: 1.2pt + brass))
  middle(plaque(width * 0.97 - 6pt, height - width * 0.03 - 6pt, 12pt, stroke: 0.4pt + brass))
  middle(dy: height / 2 - width * 0.045, text(size: 9pt, fill: soft, str(face.number)))
  let (width, height) = (width * 0.87, height - width * 0.13)
  middle(block(width: width, height: height, align(top + left, context {
    align(center, stack(fitted(face, face.title, width, height * 0.06, width / 18, font: title-font, weight: "bold"), flourish(width * 0.5, size: 6pt)))
    let room = height * 0.94 - 16pt
    let (size, flawed) = main-size(face, () => shrink(face, 11.5pt, words-in(words), width * 0.42, size => height-of(body(size, width), width) <= room))
    flawed
    place(top, dy: height - room, block(width: width, body(size, width)))
  })))
}

#let columns(face) = _page(face, face.sections, (size, width) => _columns(face.sections, size, width))

#let notes(face) = _page(face, (), (size, width) => {
  stack(..range(22).map(_ => box(width: width, height: size * 2.3, stroke: (bottom: 0.4pt + brass))))
})

#let _odds(odds, size, width) = {
  let wide = calc.min(56pt, (width - 52pt) / odds.columns.len())
  let longest = calc.max(..(odds.cells.join().map(array.first) + odds.columns).map(words => words.clusters().len()))
  set text(size: calc.max(legible, calc.min(size * 0.9, wide / (0.5 * longest + 0.4))))
  let cell((words, chance)) = table.cell(
    fill: color.mix((rgb("#6b2226"), chance * 100%), (white, 100% - chance * 100%)),
    text(fill: if chance > 0.55 { white } else { ink }, if words == "0" { "·" } else { words }),
  )
  table(
    columns: (52pt,) + (wide,) * odds.columns.len(), align: center + horizon, stroke: 0.3pt + brass,
    inset: (x: 0pt, y: 0.22em),
    table.cell(rowspan: 2, strong(odds.down)), table.cell(colspan: odds.columns.len(), strong(odds.across)),
    ..odds.columns.map(strong),
    ..odds.rows.zip(odds.cells).map(((head, row)) => (strong(head), ..row.map(cell))).flatten(),
  )
}

// A mission's map, or the table of its boss's odds.
#let _figure(face, size, width, height) = {
  if face.map != none { image(bytes(face.map.picture), format: "svg", width: width, height: height, fit: "contain") }
  if face.odds != none { align(center, _odds(face.odds, size, width)) }
  for figure in (face.map, face.odds).filter(figure => figure != none) {
    align(center, text(size: calc.max(legible, size * 0.85), style: "italic", figure.note))
  }
}

#let mission(face) = _page(face, (face.sections, face.flavour), (size, width) => {
  set text(size: size)
  set block(spacing: 0.9em)
  let fact((label, value)) = stack(spacing: 0.3em, text(size: 1.7em, weight: "bold", value), text(fill: soft, spaced(lower(label))))
  let facts = face.facts.map(fact)
  let signs = stack(dir: ltr, ..face.signs.map(sign => medallion(sign, size * 4.2)))
  if face.art != none { art(face.art, width, size * 10) }
  if face.flavour != none {
    align(center, block(width: 86%, par(leading: 0.32em, text(size: 1.08em, style: "italic", fill: soft, face.flavour))))
  }
  align(center, grid(columns: facts.len() + 1, column-gutter: 2em, align: center + horizon, ..facts.slice(0, 2), signs, ..facts.slice(2)))
  _columns(face.sections, size, width)
  _figure(face, size, width, size * 46)
})

#let mission-figure(face) = _page(face, (), (size, width) => {
  let (wide, high) = points(face.stock.safe)
  _figure(face, size, width, (high - wide * 0.13) * 0.8)
})
