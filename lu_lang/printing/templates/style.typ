// Colours, ornaments, text with icons, and fitting text to its room.

#import "icons.typ": built-in-icon

#let look = json("look.json")
#let usual-font = "Libertinus Serif"
#let text-font = (..look.text, usual-font, ..look.fallbacks, ..look.titles)
#let title-font = (..look.titles, ..text-font)

#let ink = rgb("#221c17")
#let soft = rgb("#54483b")
#let paper = rgb("#fcf7ea")
#let brass = rgb("#b08d45")
#let night = rgb("#1d2a2b")
#let legible = 6pt

#let points(pixels) = pixels.map(length => length * 72pt / 300)
#let deep(sign) = {
  let colour = rgb(sign.colour)
  if luma(colour).components().first() > 42% { colour.darken(32%) } else { colour }
}
#let middle(body, dx: 0pt, dy: 0pt) = place(center + horizon, dx: dx, dy: dy, body)
#let spaced(words) = text(tracking: 0.05em, smallcaps(words))

// Flat-topped.
#let hexagon(width, height, ..style) = polygon(
  ..style,
  ..((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1)).map(((x, y)) => (x * width, y * height)),
)

// A rectangle with scooped corners.
#let plaque(width, height, scoop, ..style) = curve(
  ..style,
  curve.move((scoop, 0pt)),
  curve.line((width - scoop, 0pt)),
  curve.quad((width - scoop, scoop), (width, scoop)),
  curve.line((width, height - scoop)),
  curve.quad((width - scoop, height - scoop), (width - scoop, height)),
  curve.line((scoop, height)),
  curve.quad((scoop, height - scoop), (0pt, height - scoop)),
  curve.line((0pt, scoop)),
  curve.quad((scoop, scoop), (scoop, 0pt)),
  curve.close(mode: "straight"),
)

#let flourish(width, colour: brass, size: 3pt) = box(width: width, height: size, {
  for side in (left, right) {
    place(side + horizon, line(length: width / 2 - size * 1.2, stroke: size / 7 + colour))
  }
  middle(rotate(45deg, square(size: size * 0.75, fill: colour)))
})

// A picture that a draft lacks has no name.
#let art(name, width, height, fit: "cover") = if name != "" { image(name, width: width, height: height, fit: fit) } else {
  let stroke = 0.5pt + luma(45%)
  box(width: width, height: height, fill: luma(90%), stroke: stroke, {
    place(line(start: (0%, 0%), end: (100%, 100%), stroke: stroke))
    place(line(start: (100%, 0%), end: (0%, 100%), stroke: stroke))
    if width > 40pt { middle(box(fill: luma(90%), inset: 1pt, text(size: calc.min(10pt, width / 8), fill: ink, "Missing picture"))) }
  })
}

#let icon(name, size, colour) = if name in look.icons { art(look.icons.at(name), size, size, fit: "contain") } else {
  built-in-icon(name, size, colour)
}

#let emblem(sign, size, colour) = if sign.icon != "" { icon(sign.icon, size, colour) } else {
  let scale = (1, 1, 0.72, 0.52).at(sign.letters.clusters().len(), default: 0.4)
  box(width: size, height: size, middle(box(width: 3 * size, text(
    size: size * scale * 1.1, weight: "bold", style: "normal", fill: colour,
    top-edge: "cap-height", bottom-edge: "baseline", sign.letters,
  ))))
}

#let badge(sign, size) = box(width: size, height: size, {
  if sign.icon in look.icons { middle(icon(sign.icon, size, ink)) } else if sign.shape == "disc" {
    middle(circle(radius: size / 2, fill: rgb(sign.colour)))
    middle(emblem(sign, size * 0.72, rgb(sign.ink)))
  } else if sign.shape == "die" {
    middle(square(size: size * 0.82, radius: size / 6, fill: rgb(sign.colour), stroke: size / 14 + ink))
    for at in (-1, 0, 1) {
      middle(dx: at * size / 5, dy: at * size / 5, circle(radius: size / 14, fill: rgb(sign.ink)))
    }
  } else { middle(emblem(sign, size * 0.9, ink)) }
})

#let medallion(sign, size) = box(width: size, height: size, {
  let beaded = size > 40pt
  if beaded {
    let beads = (paint: brass, thickness: size / 38, cap: "round", dash: (0.01pt, size * 0.96 * calc.pi / 36 - 0.01pt))
    middle(circle(radius: size * 0.48, stroke: beads))
  }
  let ring = if beaded { 0.44 } else { 0.49 }
  middle(circle(radius: size * ring, stroke: size / 60 + brass))
  middle(badge(sign, size * (2 * ring - 0.09)))
})

#let rich(runs) = for run in runs {
  if type(run) == str { run } else {
    if run.at("sign", default: none) != none {
      box(baseline: 0.18em, inset: (right: 0.14em), badge(run.sign, 0.95em))
      sym.wj
    }
    let words = if "bold" in run { strong(run.bold) } else { run.word }
    if run.at("italic", default: false) { emph(words) } else { words }
  }
}

#let flaw(face, kind, detail) = place[#metadata((face.id, kind, detail))<flaw>]

// Scripts without spaces break anywhere.
#let _breaks = regex("[ \n\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}\\p{Lao}\\p{Khmer}\u{3000}-\u{30ff}\u{ff00}-\u{ffef}]")

// Every word in some text, runs or stats.
#let words-in(value) = {
  if type(value) == str { value.split(_breaks) }
  else if type(value) == array { value.map(words-in).flatten() }
  else if type(value) == dictionary {
    words-in(("bold", "word", "value", "text", "heading").map(key => value.at(key, default: none)))
  } else { () }
}

// The largest size at which no word is wider than the room. Needs context.
#let size-for(words, width, ..style) = {
  let column = words.dedup().map(word => [#word]).join(linebreak())
  10pt * (width / calc.max(1pt, measure(text(size: 10pt, ..style, column)).width))
}

#let widest(words) = words.sorted(key: word => measure([#word]).width).last(default: "")

// Shrinks from `largest` to the legible size until `fits`. The flaw, if any, comes second.
#let shrink(face, largest, words, width, fits, ..style) = {
  let ceiling = size-for(words, width, ..style)
  if ceiling < legible { return (legible, flaw(face, "word", widest(words))) }
  let size = calc.max(legible, calc.min(largest, ceiling))
  while not fits(size) {
    if size <= legible { return (legible, flaw(face, "text", "")) }
    size = calc.max(legible, size * 0.95)
  }
  (size, none)
}

// The size of a face's main text. It is searched for once, and later jobs are told it.
#let main-size(face, search) = if "size" in face { (face.size * 1pt, none) } else {
  let (size, flawed) = search()
  (size, flawed + flaw(face, "size", size.pt()))
}

#let height-of(body, width) = measure(block(width: width, body)).height

// Centred words, as large as their box allows.
#let fitted(face, words, width, height, largest, ..style) = context {
  let body(size) = align(center, text(size: size, ..style, words))
  let fits(size) = height-of(body(size), width) <= height
  let (size, flawed) = shrink(face, largest, words-in(words), width, fits, ..style)
  block(width: width, height: height, flawed + align(horizon, body(size)))
}
