"""Holds claims against the pack.

`judging` has what the judges share. `bosses`, `attacks`, `routes` and `playtests` each judge their
own kinds of sentence, and `claims` sends every sentence to its judge.
"""
