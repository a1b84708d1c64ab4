"""Where the grammar and the bundled packs are."""

from pathlib import Path


def bundled_folder(name: str) -> Path:
    """A wheel holds the folder inside the package, and a checkout holds it at its root."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def is_installed(path: Path) -> bool:
    """It came in the wheel, so it is nobody's to edit."""
    return path.resolve().is_relative_to(Path(__file__).resolve().parent)
