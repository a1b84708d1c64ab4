// One letter, in every way that a piece can set it.

#let letter = read("letter.txt")
#set text(font: "Libertinus Serif")
a#letter #strong(letter) #emph(letter) #upper(letter) #smallcaps(lower(letter))
