"""usage: compare_output.py COMMAND... -- COMMAND...

Fails unless both print the same lines. In a line that starts with "~", numbers may differ in their
last bits, since they passed through the sine or the arc cosine of each system's own library.
"""
import math
import subprocess
import sys

TOLERANCE = 1e-5


def lines_of(command: list[str]) -> list[str]:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return output.splitlines()


def are_close(first: str, second: str) -> bool:
    title, _, numbers = first.partition("=")
    other_title, _, other_numbers = second.partition("=")
    if not title.startswith("~") or title != other_title:
        return False
    return all(
        math.isclose(float(one), float(other), rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        for one, other in zip(numbers.split(), other_numbers.split(), strict=True))


def main() -> None:
    split = sys.argv.index("--")
    here = lines_of(sys.argv[1:split])
    there = lines_of(sys.argv[split + 1:])
    if not here or len(here) != len(there):
        sys.exit(f"{len(here)} lines here, and {len(there)} there")
    unequal = [pair for pair in zip(here, there) if pair[0] != pair[1]]
    wrong = [pair for pair in unequal if not are_close(*pair)]
    for own, other in wrong[:10]:
        print(f"here:  {own}\nthere: {other}")
    print(f"{len(here)} lines: {len(unequal) - len(wrong)} only close, {len(wrong)} wrong")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
