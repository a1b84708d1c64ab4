// Draws the faces of job.json: as the printer's images, as a book, or on sheets of home paper.

#import "style.typ": *
#import "cards.typ": back, card, own-back, token
#import "table.typ": board, cover, die, wrap
#import "booklet.typ" as booklet

#let job = json("job.json")
#let layouts = (
  back: back, board: board, card: card, columns: booklet.columns, cover: cover, die: die,
  mission: booklet.mission, mission-figure: booklet.mission-figure,
  notes: booklet.notes, own-back: own-back, token: token, wrap: wrap,
)

#set document(title: job.at("title", default: none), date: none)
#set page(margin: 0pt, fill: white)
#set text(font: text-font, fill: ink, hyphenate: false, top-edge: 0.72em, bottom-edge: -0.2em)
#set par(leading: 0.2em)

#let drawn = job.faces.map(face => {
  let (width, height) = points(face.stock.image)
  let draw = layouts.at(face.layout)
  block(width: width, height: height, draw(face + (at-home: job.job == "sheets")))
})

#let cut-marks(width, height) = for x in (-1, 1) {
  for y in (-1, 1) {
    // The white lets a mark show on dark bleed.
    for stroke in (1.2pt + white, 0.4pt + black) {
      middle(dx: x * (width / 2 + 4.5pt), dy: y * height / 2, line(length: 7pt, stroke: stroke))
      middle(dx: x * width / 2, dy: y * (height / 2 + 4.5pt), line(length: 7pt, angle: 90deg, stroke: stroke))
    }
  }
}

#let cropped(width, height, body) = block(width: width, height: height, clip: true, body)

// Saves the ink in the corners around a hexagon.
#let corners-blanked(width, height) = for x in (0, 1) {
  for y in (0, 1) {
    let corner = ((x, y), (0.245 + 0.51 * x, y), (x, 0.49 + 0.02 * y))
    place(polygon(fill: white, stroke: 1pt + white, ..corner.map(((x, y)) => (x * width, y * height))))
  }
}

#let at((_, x, y, turn), body) = {
  middle(dx: (x - job.paper.at(0) / 2) * 1pt, dy: (y - job.paper.at(1) / 2) * 1pt, rotate(turn * 1deg, body))
}

#let part-sheet(sheet) = {
  let (width, height) = sheet.window.map(length => length * 1pt)
  let placed = sheet.fronts.first()
  middle(cropped(width, height, at(placed, drawn.at(placed.first()))))
  cut-marks(width, height)
}

#let sheet(sheet) = {
  for placed in sheet.fronts + sheet.backs {
    let stock = job.faces.at(placed.first()).stock
    let (width, height) = points(stock.cut).map(length => length + 2 * job.bleed * 1pt)
    at(placed, cropped(width, height, middle(drawn.at(placed.first()))))
    if stock.hexagon { at(placed, block(width: width, height: height, corners-blanked(width, height))) }
  }
  for placed in sheet.fronts {
    let stock = job.faces.at(placed.first()).stock
    let (width, height) = points(stock.cut)
    at(placed, block(width: width, height: height, if stock.hexagon {
      middle(hexagon(width, height, stroke: 0.9pt + white))
      middle(hexagon(width, height, stroke: 0.3pt + black))
    } else { cut-marks(width, height) }))
  }
  if sheet.fold != none {
    let (length, angle) = if sheet.fold == "long" { (job.paper.at(1), 90deg) } else { (job.paper.at(0), 0deg) }
    middle(line(length: length * 1pt, angle: angle, stroke: (thickness: 0.5pt, dash: "dashed")))
    middle(rotate(angle, box(fill: white, inset: 3pt, text(size: 8pt, font: usual-font, "Fold here with the print outside, glue, and then cut"))))
  }
}

#if job.job == "sheets" {
  let (width, height) = job.paper.map(length => length * 1pt)
  for each in job.sheets {
    page(width: width, height: height, if each.window == none { sheet(each) } else { part-sheet(each) })
  }
} else {
  for (face, body) in job.faces.zip(drawn) {
    let (width, height) = points(if job.job == "book" { face.stock.cut } else { face.stock.image })
    page(width: width, height: height, middle(body))
  }
}
