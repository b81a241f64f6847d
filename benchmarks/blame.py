"""How often `explain --code` repairs a faulty solution, and how long it takes.

The folder has the solutions. Its labels.json, if it has one, gives each file's faulty `lines`.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from measure import header, row


def repair_and_seconds(file):
    command = [sys.executable, "-m", "wordgrid", "explain", "--code", file, "--format", "json"]
    before = os.times()
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])  # the children's, as user and as system
    return json.loads(printed)["repair"], seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    label_file = folder / "labels.json"
    labels = json.loads(label_file.read_text()) if label_file.exists() else {}
    results = {file.name: repair_and_seconds(file) for file in sorted(folder.glob("*.py"))}
    repaired = {name: result for name, result in results.items() if result[0]}
    as_labelled = [
        name
        for name, (repair, _) in repaired.items()
        if repair["line"] in labels.get(name, {}).get("lines", ())
    ]
    slowest = max((seconds for _, seconds in repaired.values()), default=0)
    header("solutions", "repaired", "at a labelled line", "slowest repair")
    row(*map(str, (len(results), len(repaired), len(as_labelled))), f"{slowest:.1f} s")


if __name__ == "__main__":
    main()
