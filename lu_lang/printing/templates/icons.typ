// Each icon is one path in a square of 100.

#let _point(radius, degrees) = {
  let at(value) = str(calc.round(50 + radius * value, digits: 1))
  at(calc.sin(degrees * 1deg)) + " " + at(-calc.cos(degrees * 1deg))
}

// A ring of corners that repeats: each is a radius and an angle within one repeat.
#let _rosette(repeats, ..corners) = {
  let points = range(repeats).map(at => corners.pos().map(((radius, angle)) => {
    _point(radius, at * 360 / repeats + angle)
  }))
  "M" + points.flatten().join("L") + "Z"
}

#let _circle(x, y, radius) = {
  let arc(to) = "A" + str(radius) + " " + str(radius) + " 0 0 0 " + str(to) + " " + str(y)
  "M" + str(x - radius) + " " + str(y) + arc(x + radius) + arc(x - radius) + "Z"
}

#let paths = (
  bolt: "M62 2L18 57H45L36 98L83 39H54Z",
  bomb: _circle(43, 62, 33) + "M60 29L68 20L82 33L74 42ZM77 19L82 6L86 13L97 10L90 19L96 26L85 25L81 24Z"
    + "M21 60Q22 42 40 39L40 45Q28 47 27 60Z",
  cog: _rosette(8, (36, -14), (48, -9), (48, 9), (36, 14)) + _circle(50, 50, 15),
  cross: "M38 4H62L57 31L85 26V52L57 47L63 96H37L43 47L15 52V26L43 31Z",
  crown: "M6 26L30 48L50 14L70 48L94 26L84 72H16ZM16 78H84V89H16Z",
  diamond: "M26 16H74L96 42L50 94L4 42ZM20 40H80V45H20Z",
  dot: _circle(50, 50, 28),
  drop: "M50 3C60 26 81 44 81 66A31 31 0 0 1 19 66C19 44 40 26 50 3Z",
  eye: "M2 50Q50 -4 98 50Q50 104 2 50Z" + _circle(50, 50, 20) + _circle(50, 50, 11),
  flame: "M48 2C54 24 84 38 84 66C84 86 68 98 50 98C30 98 16 85 16 66C16 52 24 44 29 33"
    + "C32 42 35 46 39 48C44 34 38 18 48 2ZM51 58C46 68 38 72 38 81C38 95 63 95 63 81C63 72 55 68 51 58Z",
  flask: "M34 4H66V13H61V38L88 83Q92 95 80 95H20Q8 95 12 83L39 38V13H34ZM46 14V40L35 59H65L54 40V14Z",
  heart: "M50 92C20 68 5 52 5 34C5 8 40 4 50 28C60 4 95 8 95 34C95 52 80 68 50 92Z",
  key: "M44 46A23 23 0 1 1 56 46V66H73V76H56V83H77V93H56V98H44Z" + _circle(50, 24, 11),
  leaf: "M92 8C94 60 66 88 27 79L14 94L8 88L21 74C10 34 44 8 92 8ZM30 68L33 71L72 29Z",
  magnet: "M12 32H37V56A13 13 0 0 0 63 56V32H88V56A38 38 0 0 1 12 56ZM12 8H37V26H12ZM63 8H88V26H63Z",
  moon: "M58 5A46 46 0 1 0 94 66A38 38 0 0 1 58 5Z",
  shield: "M50 4Q68 16 89 15C89 56 80 80 50 97C20 80 11 56 11 15Q32 16 50 4Z"
    + "M50 14V87C73 72 80 53 81 23Q64 22 50 14Z",
  skull: "M50 5C76 5 89 22 89 42C89 57 82 65 73 70V93H62V82H56V93H44V82H38V93H27V70"
    + "C18 65 11 57 11 42C11 22 24 5 50 5ZM50 58L57 72H43Z" + _circle(33, 46, 11) + _circle(67, 46, 11),
  snowflake: _rosette(6, (9, -30), (25, -9), (38, -21), (41, -14), (33, -7), (49, -4), (49, 4),
    (33, 7), (41, 14), (38, 21), (25, 9)),
  star: _rosette(5, (49, 0), (21, 36)),
  sun: _rosette(12, (49, 0), (31, 15)) + _circle(50, 50, 25) + _circle(50, 50, 20),
  sword: "M95 5L91 25L47 64L58 75L52 81L39 69L22 86L24 91L18 97L3 82L9 76L14 78L31 61L19 48L25 42L36 53L75 9Z",
)

#let built-in-icon(name, size, colour) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><path fill-rule='evenodd' fill='"
      + colour.to-hex() + "' d='" + paths.at(name) + "'/></svg>",
  ),
  format: "svg",
  width: size,
  height: size,
)
