// A sheet that measures how far a printer's backs are from its fronts.

#import "style.typ": middle, usual-font

#let job = json("job.json")
#let (width, height) = job.paper.map(length => length * 1pt)
#let (right, down) = job.offset.map(length => length * 1pt)
#let millimetres(length) = str(calc.round(length.mm(), digits: 2)).replace("−", "-")
#set document(title: "Offset test", date: none)
#set page(width: width, height: height, margin: 0pt)
#set text(font: usual-font, size: 12pt)
#let note(body) = place(top + center, dy: 25mm, block(width: 140mm, align(left, body)))

#note[
  = Offset test: front
  Print both pages on one sheet, at actual size, turning on the #job.flip edge. Then turn it over.
]
#middle(line(length: 100mm, stroke: 0.9pt))
#middle(line(length: 100mm, angle: 90deg, stroke: 0.9pt))
#pagebreak()

#note[
  = Offset test: back
  Hold this side towards you, against a light, so that the cross on the front shows through.
  Read where it cuts each scale, and print with `--offset ACROSS,DOWN`.

  This sheet was made with `--offset` #raw(millimetres(right) + "," + millimetres(down)).
  If the cross runs through both arrows, that is right.
]
// The scales stay put, so a reading is the whole offset, and the arrows move as the backs do.
#for (name, turn, shift) in (("Across", 0deg, right), ("Down", 90deg, down)) {
  let at(along, out, body) = if turn == 0deg { middle(dx: along, dy: -30mm - out, body) } else {
    middle(dx: -30mm - out, dy: along, body)
  }
  for step in range(-job.most, job.most + 1) {
    let is-named = calc.rem(step, 5) == 0
    let length = if is-named { 6mm } else { 3.5mm }
    at(step * 1mm, length / 2, line(length: length, angle: 90deg - turn, stroke: 0.3pt))
    if is-named { at(step * 1mm, 9mm, text(size: 7pt, str(step))) }
  }
  at(0mm, 18mm, strong(name))
  at(shift, -2mm, rotate(-turn, polygon(fill: black, (0mm, 3mm), (1mm, 0mm), (2mm, 3mm))))
}
