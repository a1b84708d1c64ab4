import pytest

from tests.helpers import lu, lu_json, write_files

CARD = 'treasure "Coin" {\n  darkness: 1..20\n  # not imported: Worth: 3\n}'


@pytest.mark.parametrize(
    ("field", "severities", "statuses"),
    [
        ("errors", ["error"], (1, 1)),
        ("warnings", ["warning"], (0, 1)),
        ("notes", ["note"], (0, 0)),
        ("ignores", [], (0, 0)),
    ],
)
def test_a_pack_sets_a_severity(field, severities, statuses, here):
    write_files(here, {"pack.lu": f'pack "P" {{ {field}: unread-cell }}\n{CARD}'})
    assert [found["severity"] for found in lu_json("check")["diagnostics"]] == severities
    assert (lu("check").exit_code, lu("check", "--strict").exit_code) == statuses
    assert lu("build").exit_code == 0


def test_each_pack_has_its_own(here):
    manifests = {"a/pack.lu": 'pack "A" { errors: unread-cell }', "b/pack.lu": 'pack "B"'}
    write_files(here, manifests | {"a/c.lu": CARD, "b/c.lu": CARD})
    assert [found["severity"] for found in lu_json("check")["diagnostics"]] == ["error", "warning"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("errors: unred-cell", "Did you mean `unread-cell`?"),
        ("errors: unfinished\nnotes: unfinished", "already has a severity"),
        ("ignores: unknown-name", "always an error"),
    ],
)
def test_wrong_lists(fields, cause, here):
    write_files(here, {"pack.lu": f'pack "P" {{\n{fields}\n}}'})
    result = lu("check")
    assert (result.exit_code, cause in result.stdout) == (1, True)
