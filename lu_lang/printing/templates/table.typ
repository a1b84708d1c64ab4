// The board, and the cover of the box and the booklet.

#import "style.typ": *
#import "cards.typ": panel

#let _track(face, title, cells, width, height) = {
  let size-with(rows) = calc.min(width / calc.ceil(cells.len() / rows), (height - 16pt) / rows)
  let rows = range(1, 8).sorted(key: size-with).last()
  let size = size-with(rows)
  let cell(sign) = box(
    width: size, height: size, fill: rgb(sign.colour), stroke: 0.8pt + brass,
    middle(fitted(face, sign.letters, size, size, size * 0.45, weight: "bold", fill: rgb(sign.ink))),
  )
  stack(
    text(size: 13pt, weight: "bold", spaced(title)), 4pt,
    grid(columns: calc.ceil(cells.len() / rows), ..cells.map(cell)),
  )
}

#let board(face) = {
  let (width, height) = points(face.stock.safe)
  panel(face, night)
  let band = height * 0.17
  middle(dy: (band - height) / 2 + 6pt, _track(face, "Darkness", face.darkness, width - 24pt, band))
  middle(dy: (height - band) / 2 - 8pt, _track(face, "Turn", face.turns, width - 24pt, band))
  let radius = calc.min((height - 2 * band - 22pt) / (3 * face.radius + 2), (width - 24pt) / 1.732 / (2 * face.radius + 1))
  for hex in face.hexes {
    let (dx, dy) = (1.732 * radius * (hex.q + hex.r / 2), 1.5 * radius * hex.r)
    let shade = (88%, 78%, 68%).at(calc.rem-euclid(hex.q - hex.r, 3))
    middle(dx: dx, dy: dy, rotate(90deg, hexagon(2 * radius, 1.732 * radius, fill: brass.lighten(shade), stroke: 0.8pt + soft)))
    if hex.mark != none { middle(dx: dx, dy: dy - radius * 0.05, icon(hex.mark, radius * 0.7, brass)) }
    if radius > 15pt { middle(dx: dx, dy: dy + radius * 0.58, text(size: calc.max(legible, radius * 0.24), fill: soft, hex.name)) }
  }
  for (side, mark, words) in ((-1, "star", "Heroes start"), (1, "eye", "Monsters start")) {
    middle(dx: side * width * 0.41, dy: side * height * 0.24, stack(spacing: 4pt, icon(mark, width / 28, brass), text(size: width / 60, spaced(words))))
  }
}

#let _front(face, width, height) = {
  place(rect(width: 100%, height: 100%, fill: night))
  middle(plaque(width, height, width / 14, stroke: width / 160 + brass))
  middle(plaque(width * 0.96, height - width * 0.04, width / 14, stroke: width / 500 + brass))
  let unit = calc.min(width, height * 0.8)
  let line(words, size, high) = fitted(face, words, unit * 0.8, unit * high, unit * size, fill: paper, style: "italic")
  middle(stack(
    spacing: unit * 0.045,
    flourish(unit * 0.6, size: unit / 40),
    fitted(face, upper(face.title), unit * 0.82, unit * 0.3, unit * 0.12, fill: paper, font: title-font, weight: "bold"),
    flourish(unit * 0.6, size: unit / 40),
    stack(dir: ltr, ..face.signs.map(sign => medallion(sign, unit * calc.min(0.14, 0.8 / face.signs.len())))),
    stack(..face.lines.map(words => line(words, 0.05, 0.07))),
    ..if face.credits != none { (line(face.credits, 0.028, 0.12),) },
  ))
}

#let cover(face) = {
  let (width, height) = points(face.stock.safe)
  _front(face, width * 0.88, height * 0.92)
}

// The lid, with a side around it on each edge. Fold lines keep to the corners, which are cut away.
#let wrap(face) = {
  let (width, height) = points(face.stock.cut)
  let shorter = calc.min(width, height)
  let depth = if face.stock.depth == none { shorter / 5 } else { calc.min(shorter * 0.4, ..points((face.stock.depth,))) }
  let (lid-width, lid-height) = (width - 2 * depth, height - 2 * depth)
  let margin = calc.min(lid-width, lid-height) / 8
  _front(face, lid-width - margin, lid-height - margin)
  for quarter in range(if depth > 36pt { 4 } else { 0 }) {
    let (along, out) = if calc.even(quarter) { (lid-width, lid-height) } else { (lid-height, lid-width) }
    let (angle, reach) = (quarter * 90deg, (out + depth) / 2)
    let title = fitted(face, upper(face.title), along * 0.8, depth * 0.55, calc.min(depth * 0.25, shorter / 26), fill: paper, font: title-font, weight: "bold")
    middle(dx: -reach * calc.sin(angle), dy: reach * calc.cos(angle), rotate(angle, title))
  }
  let fold = (paint: paper, thickness: 0.7pt, dash: "dashed")
  for x in (-1, 1) {
    for y in (-1, 1) {
      middle(dx: x * (lid-width + depth) / 2, dy: y * lid-height / 2, line(length: depth, stroke: fold))
      middle(dx: x * lid-width / 2, dy: y * (lid-height + depth) / 2, line(length: depth, angle: 90deg, stroke: fold))
    }
  }
}

// The texture of a die for a simulator: its faces, in rows.
#let die(face) = {
  let (width, height) = points(face.cell)
  let colour = rgb(face.sign.ink)
  let side(signs) = box(width: width, height: height, {
    let size = calc.min(height * 0.62, width * 0.8 / calc.max(1, signs.len()))
    middle(stack(dir: ltr, ..signs.map(sign => emblem(sign, size, colour))))
  })
  place(rect(width: 100%, height: 100%, fill: rgb(face.sign.colour)))
  place(grid(columns: face.across, ..face.sides.map(side)))
}
