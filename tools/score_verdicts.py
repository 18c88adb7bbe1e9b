"""Score the search's Yes and No: `python -m tools.score_verdicts FILE.tsv [--list]`.

A row is a rule id, `yes`, `no` or `none`, and the question, parted by tabs. The rule id may be left out.
"""

import argparse
from collections import Counter
from pathlib import Path

from companion.rulebook.search import search


def outcome(question: str, truth: str) -> str:
    results = search(question, "en")
    verdict = results[0].verdict if results else None
    if verdict is None:
        return "no verdict"
    if truth == "none":
        return "unwarranted"
    return "right" if verdict == (truth == "yes") else "inverted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--list", action="store_true", help="print each question that didn't get the right verdict")
    arguments = parser.parse_args()
    rows = [line.split("\t")[-2:] for line in arguments.file.read_text("utf-8").splitlines() if line.strip()]
    if any(len(row) != 2 or row[0] not in ("yes", "no", "none") for row in rows):
        parser.error("each row must end in yes, no or none, a tab, and the question")
    outcomes = [(outcome(question, truth), question) for truth, question in rows]
    for name, question in sorted(outcomes):
        if arguments.list and name != "right":
            print(f"{name}\t{question}")
    counts = Counter(name for name, _ in outcomes)
    names = ("right", "inverted", "unwarranted", "no verdict")
    print(f"of {len(rows)}:", ", ".join(f"{name} {counts[name]}" for name in names))


if __name__ == "__main__":
    main()
