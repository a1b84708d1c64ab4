// Cards, tiles, their backs and tokens. Only background lies outside the safe area.

#import "style.typ": *

#let _stats(stats, size) = {
  let is-short(stat) = stat.value.all(run => type(run) == str) and stat.value.join().len() < 4
  let short = stats.filter(is-short)
  let label(stat) = text(fill: soft, spaced(lower(stat.label)))
  if short.len() > 0 {
    block(width: 100%, align(center, short.map(stat => box(inset: (x: 0.35em, y: 0.1em), stack(
      spacing: 0.25em,
      text(size: 1.7em, weight: "bold", rich(stat.value)),
      text(size: calc.max(legible, size * 0.85), label(stat)),
    ))).join(" ")))
  }
  for stat in stats.filter(stat => not is-short(stat)) {
    block(width: 100%, align(center)[#label(stat) #text(weight: "semibold", rich(stat.value))])
  }
}

#let _darkness(range, width, size) = block(width: width, stack(
  spacing: size * 0.3,
  align(center)[#spaced("darkness") #text(size: 1.3em, weight: "bold", range.words)],
  box(width: width * 0.9, height: size * 0.42, stroke: 0.35pt + ink, place(
    left, dx: range.from * width * 0.9,
    rect(width: (range.to - range.from) * width * 0.9, height: size * 0.42, fill: ink),
  )),
))

#let _health-track(most, width) = {
  let across = if most > 16 { 10 } else { 8 }
  let size = calc.min(24pt, width / across - 2pt)
  let spot(number) = box(width: size, height: size, {
    middle(circle(radius: size / 2, stroke: 0.5pt + soft, fill: white))
    middle(text(size: calc.max(legible, size * 0.45), str(number)))
  })
  stack(spacing: 2pt, ..range(most, -1, step: -1).chunks(across).map(row => {
    stack(dir: ltr, spacing: 2pt, ..row.map(spot))
  }))
}

#let _slots(face, width, height, size) = {
  let across = if face.slots.len() > 4 { 3 } else { calc.min(2, face.slots.len()) }
  let down = calc.ceil(face.slots.len() / across)
  let (wide, high) = (calc.min(96pt, width / across - 4pt), calc.min(130pt, height / down - 4pt))
  let slot(sockets) = box(
    width: wide, height: high, radius: 3pt, fill: brass.lighten(85%),
    stroke: (paint: soft, thickness: 0.5pt, dash: "dashed"),
    middle(fitted(face, sockets.join(" or "), wide - 6pt, high - 2pt, size * 1.15, style: "italic")),
  )
  stack(spacing: 4pt, ..face.slots.chunks(across).map(row => stack(dir: ltr, spacing: 4pt, ..row.map(slot))))
}

#let _exit(exit, radius) = box(width: 2 * radius, height: 2 * radius, {
  let dark = exit.change > 0
  middle(circle(radius: radius, fill: if dark { ink } else { white }, stroke: radius / 10 + brass))
  middle(box(width: 4 * radius, text(
    size: radius * if exit.words.clusters().len() > 2 { 0.95 } else { 1.25 }, weight: "bold",
    fill: if dark { white } else { ink }, top-edge: "cap-height", bottom-edge: "baseline", exit.words,
  )))
  // The rules text knows a door by its letter. That of the top exit keeps clear of the title.
  if "letter" in exit {
    let (at, dx, dy) = if exit.side == 0 { (horizon + left, -0.82, 0) } else { (bottom + center, 0, 0.42) }
    place(at, dx: radius * dx, dy: radius * dy, box(
      fill: brass, radius: radius / 4, inset: (x: radius / 5, y: radius / 8),
      text(size: radius * 0.8, weight: "bold", fill: ink, top-edge: "cap-height", bottom-edge: "baseline", exit.letter),
    ))
  }
})

// The exits on a hexagon or a square whose sides are `reach` from the middle.
#let _doors(face, reach, radius, corridors: false) = {
  let sides = face.exits.map(exit => exit.side)
  let at(side, length, body) = if face.stock.hexagon or side in (0, 3) {
    middle(dx: length * calc.sin(side * 60deg), dy: -length * calc.cos(side * 60deg), body)
  } else {
    // With more than three exits, a square has two on each flank.
    middle(dx: length * side / calc.abs(side), dy: if 2 in sides { (calc.abs(side) - 1.5) * reach * 0.9 } else { 0pt }, body)
  }
  let entry = face.entry != false and 3 not in sides
  for side in if corridors { sides + if entry { (3,) } } else { () } {
    at(side, reach + 12pt, rotate(side * 60deg, rect(width: 2.7 * radius, height: 46pt, fill: paper)))
  }
  for exit in face.exits { at(exit.side, reach - radius * 1.05, _exit(exit, radius)) }
  if entry {
    let arrow = ((0, 1), (1, 0), (2, 1), (1.4, 1), (1.4, 1.4), (0.6, 1.4), (0.6, 1))
    at(3, reach - radius * 0.8, polygon(fill: soft, ..arrow.map(((x, y)) => (x * radius * 0.7, y * radius * 0.7))))
    if face.entry == "one way" { at(3, reach - radius * 0.14, rect(width: 2.2 * radius, height: radius / 4, fill: ink)) }
  }
}

// The heading at the top, the rules at the bottom, and a picture in whatever room is left.
#let _contents(face, width, height, exits: false) = context {
  let get(key) = face.at(key, default: none)
  let some(key) = get(key) not in (none, ())
  let largest = calc.max(7.5pt, calc.min(width / 12.5, 11pt))
  let title-most = size-for(words-in(face.title), width - 2pt, font: title-font, weight: "bold")
  let styled(size, body) = {
    set text(size: size)
    set par(leading: 0.2em, spacing: 0.5em)
    set block(spacing: 0.5em)
    block(width: width, body)
  }
  let head(size) = styled(size, align(center, {
    let grand = size * if width < 90pt { 1.15 } else if width < 200pt { 1.45 } else { 1.9 }
    block(text(size: calc.max(legible, calc.min(title-most, grand)), font: title-font, weight: "bold", face.title))
    block(above: 0.25em, text(size: calc.max(legible, size * 0.85), fill: soft, style: "italic", rich(face.kind)))
    if some("token") { block(above: 0.25em, text(size: calc.max(legible, size * 0.85), fill: soft)[#spaced("token") *#face.token*]) }
  }))
  let rules(size) = styled(size, {
    if some("stats") { _stats(face.stats, size) }
    if some("text") or some("flavour") { block(flourish(width, size: size * 0.4)) }
    let wordy = words-in(face.text).len() > 24
    for runs in face.text { block(width: 100%, align(if wordy { left } else { center }, rich(runs))) }
    if some("flavour") {
      block(width: 100%, align(center, text(size: calc.max(legible, size * 0.88), style: "italic", fill: soft, face.flavour)))
    }
    if some("track") { block(width: 100%, align(center, _health-track(face.track, width))) }
    if some("aside") { block(width: 100%, align(center, strong(spaced(lower(face.aside))))) }
    if some("darkness") { align(center, _darkness(face.darkness, width, size)) }
  })
  let least = if some("slots") { 30pt * calc.ceil(face.slots.len() / 3) } else { 0pt }
  least += if exits { 62pt } else { 0pt } + if some("art") { height / 5 } else { 0pt }
  let spare(size) = height - measure(head(size)).height - measure(rules(size)).height - size * 0.6
  let words() = words-in((face.kind, face.text, get("flavour"), get("stats")))
  let (size, flawed) = main-size(face, () => shrink(face, largest, words(), width - 6pt, size => spare(size) >= least))
  if title-most < legible { flaw(face, "word", widest(words-in(face.title))) }
  let room = calc.max(least, spare(size)) - size * 0.4
  let slots = if some("slots") { calc.min(room - if some("art") { height / 4 } else { 0pt }, if face.slots.len() > 2 { 268pt } else { 134pt }) } else { 0pt }
  let plan = if exits { calc.min(room - if some("art") { height / 5 } else { 0pt }, width * 0.8) } else { 0pt }
  let free = room - slots - plan
  let across = calc.min(free * 0.92, width * 0.72, width * 0.96 / face.signs.len())
  let picture = (
    if some("art") { art(face.art, width, calc.max(1pt, free - 2pt)) }
    else if across > 11pt and not exits { stack(dir: ltr, ..face.signs.map(sign => medallion(sign, across))) },
    if exits {
      box(width: width, height: plan, {
        middle(square(size: plan * 0.95, radius: plan / 30, fill: brass.lighten(80%), stroke: 0.8pt + soft))
        middle(badge(face.signs.first(), plan / 4))
        _doors(face, plan * 0.5, calc.max(7pt, plan / 10))
      })
    },
    if some("slots") { _slots(face, width, slots, size) },
  )
  block(width: width, height: height, {
    flawed
    place(top, head(size))
    place(bottom, rules(size))
    place(top + center, dy: measure(head(size)).height + size * 0.5, block(
      width: width, height: calc.max(0pt, room),
      align(center + horizon, stack(spacing: 3pt, ..picture.filter(part => part != none))),
    ))
  })
}

// A cream panel that holds the safe area, on a coloured ground.
#let panel(face, ground, fill: paper) = {
  let (width, height) = points(face.stock.safe)
  place(rect(width: 100%, height: 100%, fill: ground))
  if face.stock.hexagon {
    let height = calc.min(height, width * 0.866)
    middle(hexagon(width + 2pt, height + 2pt, fill: fill, stroke: 1.2pt + brass))
    middle(hexagon(width - 5pt, height - 4pt, stroke: 0.4pt + brass))
  } else {
    let scoop = calc.min(width / 22, 9pt)
    middle(plaque(width + 5pt, height + 5pt, scoop, fill: fill, stroke: 0.9pt + brass))
    if width > 90pt { middle(plaque(width + 1pt, height + 1pt, scoop, stroke: 0.35pt + brass)) }
  }
}

#let card(face) = {
  let (width, height) = points(face.stock.safe)
  let is-tile = "exits" in face
  panel(face, deep(face.signs.first()))
  if face.stock.hexagon {
    let reach = calc.min(height, width * 0.866) / 2
    if is-tile { _doors(face, reach, reach / 7, corridors: true) }
    middle(_contents(face, reach * 1.12, reach * if is-tile { 1.36 } else { 1.9 }))
  } else {
    let inset = if width > 90pt { width / 30 } else { 0.5pt }
    middle(_contents(face, width - 2 * inset, height - 2 * inset - 2pt, exits: is-tile))
  }
}

// A home printer gets a pale back, which takes far less ink.
#let back(face) = {
  // It must match the backs of a base game that has other fonts.
  set text(font: (usual-font, ..text-font))
  let (width, height) = points(face.stock.safe)
  let ground = rgb(face.sign.colour)
  let (fill, letters) = if face.at-home { (paper, ground) } else { (ground.darken(25%), paper) }
  panel(face, ground, fill: fill)
  let unit = calc.min(if face.stock.hexagon { width * 0.56 } else { width }, height * 0.8)
  middle(stack(
    spacing: unit * 0.06,
    medallion(face.sign + (colour: letters.to-hex(), ink: fill.to-hex()), unit * 0.62),
    text(size: unit * 0.15, fill: letters, spaced(face.title)),
    flourish(unit * 0.6, size: unit / 22),
    fitted(face, face.game, unit * 0.92, calc.max(20pt, unit * 0.14), unit * 0.1, fill: letters, style: "italic"),
  ))
}

#let own-back(face) = {
  let (width, height) = points(face.stock.safe)
  let ground = rgb(face.sign.colour)
  let letters = if face.art != none or face.at-home { ink } else { rgb(face.sign.ink) }
  if face.art != none { place(art(face.art, ..points(face.stock.image))) } else {
    panel(face, ground, fill: if face.at-home { paper } else { ground })
  }
  let (width, height) = if face.stock.hexagon { (width * 0.54, height * 0.8) } else { (width * 0.88, height * 0.92) }
  let sign = if face.art == none { calc.min(width * 0.6, height * 0.35) } else { 0pt }
  if face.text != () {
    middle(context {
      let words(size) = block(width: width, inset: 3pt, radius: 3pt, fill: if face.art != none { paper }, {
        set text(size: size, font: title-font, fill: letters)
        set par(spacing: 0.5em)
        for runs in face.text { align(center, par(rich(runs))) }
      })
      let fits(size) = measure(words(size)).height <= height - sign * 1.1
      let (size, flawed) = shrink(face, width / 7, words-in(face.text), width - 8pt, fits, font: title-font)
      flawed
      stack(spacing: sign * 0.1, if sign > 0pt { medallion(face.sign, sign) } else { [] }, words(size))
    })
  }
}

#let token(face) = {
  let sign = face.sign
  let size = calc.min(..points(face.stock.safe))
  place(rect(width: 100%, height: 100%, fill: rgb(sign.colour)))
  let colour = rgb(sign.ink)
  if sign.icon != "" and sign.letters != "" {
    middle(dy: -size * 0.29, icon(sign.icon, size * 0.34, colour))
    middle(dy: size * 0.17, emblem(sign + (icon: ""), size * (0.5 + 0.14 * sign.letters.len()) * 0.9, colour))
  } else { middle(emblem(sign, size * 0.78, colour)) }
}
