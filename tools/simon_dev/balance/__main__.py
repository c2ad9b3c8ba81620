"""Simulate Simon Sorry!, the Padawan and the droid, and check their targets."""

import argparse
import sys
from collections.abc import Sequence

from simon_dev.balance import pilots, sorry


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits with 1 if a target is missed."""
    parser = argparse.ArgumentParser(
        "python -m simon_dev.balance",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--games", type=int, default=10_000, help="a seating; pilots play 1 in 100")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same games")
    parser.add_argument("--span", type=float, default=7, help="the length repeated half the time")
    parser.add_argument("--only", choices=("sorry", "pilots"), help="leave the other part out")
    options = parser.parse_args(arguments)
    if options.games < 2:
        parser.error("--games must be 2 or more")
    if not 1 <= options.span <= 100:
        parser.error("--span must be from 1 to 100")
    missed = []
    if options.only != "pilots":
        missed += sorry.report(options.games, options.seed, options.span)
    if options.only != "sorry":
        missed += pilots.report(max(1, options.games // 100), options.seed)
    print("\n".join(missed) or "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
