"""The GitHub workflow that checks a new pack on every push."""

import json
import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from lu_lang.workspace.finding import enclosing_repository
from lu_lang.workspace.reading import is_inside

WORKFLOW = ".github/workflows/lu.yml"
_TEMPLATE = Path(__file__).parent / "templates" / "workflow.yml"


def workflow_path(root: Path) -> Path | None:
    """GitHub runs only those at the top of a repository. None if that can't take a new one."""
    top = enclosing_repository(root)
    # A repository at the home folder keeps a person's settings, and no games.
    if top is None or top in (root, Path(os.path.expanduser("~"))):
        return root / WORKFLOW
    path = top / WORKFLOW
    return path if is_inside(path, top) and not os.path.lexists(path) else None


def workflow_text() -> str:
    source = f"LU_SOURCE: {json.dumps(own_source())}"
    return _TEMPLATE.read_text("utf-8").replace('LU_SOURCE: ""', source)


def own_source() -> str:
    """The git URL that pip installed this lu from, without any password. Empty if there is none."""
    origin = json.loads(distribution("lu_lang").read_text("direct_url.json") or "{}")
    url, commit = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if url.scheme != "https" or commit.get("vcs") != "git":
        return ""
    return f"git+https://{url.netloc.rpartition('@')[2]}{url.path}@{commit['commit_id']}"
