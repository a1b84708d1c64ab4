"""Every check, by its code."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from lu_lang.checks import catalogue
from lu_lang.checks.check import Check
from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, ticked
from lu_lang.names import near_names


@cache
def all_checks() -> dict[str, Check]:
    modules = (f"{catalogue.__name__}.{module.name}" for module in iter_modules(catalogue.__path__))
    checks: list[Check] = [import_module(module).CHECK for module in modules]
    return {check.code: check for check in sorted(checks, key=lambda check: check.code)}


@lru_cache
def unknown_code_hints(code: str) -> tuple[str, ...]:
    return _near_codes(code, all_checks())


def all_codes() -> dict[str, Check]:
    """With those that only other commands report."""
    from lu_lang.checks.command_codes import COMMAND_CODES

    return all_checks() | {check.code: check for check in COMMAND_CODES}


def check_named(code: str) -> Check:
    codes = all_codes()
    if check := codes.get(code.lower()):
        return check
    raise UsageError(f"There is no check called `{code}`.", *_near_codes(code, codes))


def _near_codes(code: str, codes: Iterable[str]) -> tuple[str, ...]:
    return did_you_mean(ticked(near_names(code, codes))) or ("`lu explain` lists the codes.",)
