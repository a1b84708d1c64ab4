"""Checking packs."""

from lu_lang.workspace.checking import check as check
