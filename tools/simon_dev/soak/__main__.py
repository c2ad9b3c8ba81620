import argparse
from collections import Counter

from rich.progress import Progress

from simon_dev.soak.episode import HOUR_MS, Episode
from simon_dev.soak.inspector import FaultError

parser = argparse.ArgumentParser(prog="python -m simon_dev.soak")
parser.add_argument("--hours", type=float, default=50, help="awake, of virtual time")
parser.add_argument("--seed", type=int, default=0, help="of the first episode")
options = parser.parse_args()
counts: Counter[str] = Counter()
hours, seed = 0.0, options.seed
with Progress() as progress:
    bar = progress.add_task("Soaking", total=options.hours)
    while not progress.finished:
        episode = Episode(seed)
        try:
            episode.run()
        except BaseException as error:  # Ctrl-C too, which shows where an episode hangs
            raise FaultError(f"To see it again: {parser.prog} --seed {seed}") from error
        counts += episode.counts
        hours, seed = hours + episode.awake_ms / HOUR_MS, seed + 1
        progress.update(bar, completed=hours)
print(f"No fault in {hours:.1f} virtual hours awake:")
for name, count in counts.most_common():
    print(f"{count:9,}  {name}")
