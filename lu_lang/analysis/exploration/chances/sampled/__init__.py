"""Brackets a chance over decks too large to go through, for many quests of a mission at once.

    course -> walks (to the draw) -> forecast -+-> hindsight    the high end
                                               +-> walks        the low end

`course` joins the engine's parts of a turn into `nodes` that hold for every Darkness, and `tasks`
says what is left of each goal. Cards that show the next tile are kept apart, as `sights`. Parties
walk that course at random through real shuffles of the tiles and the treasure, until they draw a
quest. `forecast` then guesses the worth of every place, with a deck that only remembers how many
fitting tiles are gone. The ends don't rest on that guess:

- A party that follows it through the real decks can do no better than the best party.
- A party that knows the order of the tiles, and that `finds` treasure at least as soon as any
  party could, can do no worse.

Both are charged for their luck, as the forecast sees it. That averages nothing for an honest party,
but takes away most of the noise and most of the gain from hindsight. `odds` puts it together, for
as many goals at a time as `batches` allows.
"""
