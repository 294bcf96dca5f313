"""Time emdocs beside its peers: `python -m tests.benchmarks [TABLE…]`, on an idle machine.

The peers are no dependency: scikit-learn, pomegranate, pandas, and R with mclust. One that is not
installed is recorded as such. The result file feeds the benchmarks page.
"""

import json
import platform
import sys
import warnings
from datetime import date
from pathlib import Path

import numpy as np

import emdocs
from emdocs.engine.threads import cores

from . import answers, others, scale, steps
from .peers import versions

RESULTS = Path(emdocs.__file__).parent / "site" / "benchmarks.json"
TABLES = {
    "full": steps.full,
    "small": steps.small,
    "shapes": steps.shapes,
    "careful": answers.careful,
    "million": answers.million,
    "overlap": answers.overlap,
    "memory": scale.memory,
    "growth": scale.growth,
    "others": others.others,
}


def processor():
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def main(names):
    warnings.simplefilter("ignore")  # Peers warn when told to stop after so many steps.
    results = json.loads(RESULTS.read_bytes()) if names and RESULTS.exists() else {"tables": {}}
    results["machine"] = {
        "date": date.today().isoformat(),
        "processor": f"{processor()} ({platform.machine()}, {platform.system()})",
        "cores": cores(),
        "software": {"Python": platform.python_version(), "NumPy": np.__version__} | versions(),
    }
    print(results["machine"])
    for name in names or TABLES:
        results["tables"][name] = []
        for row in TABLES[name]():
            print(name, row, flush=True)
            results["tables"][name].append(row)
        text = json.dumps(results, indent=1, ensure_ascii=False) + "\n"
        RESULTS.write_text(text, encoding="utf-8")
    rows = [row for table in results["tables"].values() for row in table]
    return any(row.get("agree") is False for row in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
