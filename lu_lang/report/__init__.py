"""The design report, one HTML file that needs nothing else, and the page of a single card.

`assembly` gathers the `contents`, from `card_facts`, `quest_odds` and `games`. `advice` ranks
what they show, `tables` and `charts` shape it, and `page` fills the templates, in which `links`
makes every name lead somewhere. `card_page` shows one card with the same views, for the studio.
"""
