"""The rulebook as plain functions over a table. They run effects only through a card's hooks."""
