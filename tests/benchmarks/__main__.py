"""`python -m tests.benchmarks [TOPIC...]` prints a Markdown table for each `bench_TOPIC.py`."""

import sys
from compileall import compile_dir
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    # As in an installed package, also where Python is told to write no bytecode.
    compile_dir(Path(__file__).parents[2] / "lu_lang", quiet=1)
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    for topic in sys.argv[1:] or [file.stem.removeprefix("bench_") for file in files]:
        print(f"\n### {topic}\n\n| What | lu | Beside it |\n|---|---|---|")
        for row in import_module(f"tests.benchmarks.bench_{topic}").run():
            print(f"| {' | '.join(row)} |", flush=True)
