// Some letters, in every way that a piece can set them.

#import "style.typ": text-font

#set text(font: text-font)
#for letter in json("letters.json") [
  a#letter #strong(letter) #emph(letter) #upper(letter) #smallcaps(lower(letter)) \
]
