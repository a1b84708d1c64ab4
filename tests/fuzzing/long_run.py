"""A coverage-guided run, after `pip install atheris`.

python -m tests.fuzzing.long_run checker|formatter|importer|log SECONDS
"""

import sys
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["lu_lang"]):
    from lu_lang.checks.registry import all_checks
    from tests.fuzzing.targets import TARGETS

    all_checks()

if __name__ == "__main__":
    target, samples = TARGETS[sys.argv[1]]
    corpus = Path(mkdtemp(prefix="lu-fuzzing-"))
    for number, sample in enumerate(samples()):
        (corpus / str(number)).write_bytes(sample)
    options = [f"-max_total_time={sys.argv[2]}", "-timeout=60", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *options], target)
    atheris.Fuzz()
