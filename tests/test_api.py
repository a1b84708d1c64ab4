"""What holds for every public module."""

import inspect
import pkgutil
import typing
from importlib import import_module

import pytest

import lu_lang.api
from lu_lang.model.pack import Pack

MODULES = [
    import_module(f"lu_lang.api.{each.name}") for each in pkgutil.iter_modules(lu_lang.api.__path__)
]


def functions_of(module):
    named = (getattr(module, name) for name in module.__all__)
    return [each for each in named if inspect.isfunction(each)]


def hints_of(function, module):
    """A type that the function's own file imports lazily is found in the public module."""
    return typing.get_type_hints(function, localns=vars(module))


def types_in(hint):
    yield from [hint] if inspect.isclass(hint) else []
    for part in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from types_in(part)


@pytest.fixture(params=MODULES, ids=lambda module: module.__name__)
def module(request):
    return request.param


def test_its_result_types_are_listed(module):
    for function in functions_of(module):
        result = set(types_in(hints_of(function, module)["return"]))
        ours = {each.__name__ for each in result if each.__module__.startswith("lu_lang")}
        assert ours <= {*module.__all__}, function.__name__


def test_its_signatures_name_their_arguments(module):
    for function in functions_of(module):
        kinds = {each.kind for each in inspect.signature(function).parameters.values()}
        assert inspect.Parameter.VAR_KEYWORD not in kinds, function.__name__


def test_a_pack_may_be_loaded_or_named(module):
    for function in functions_of(module):
        for name, hint in hints_of(function, module).items():
            taken = set(types_in(hint))
            if name != "return" and (Pack in taken or name == "pack"):
                assert {Pack, str} <= taken, function.__name__
