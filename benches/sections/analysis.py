"""Fates: `analyze` beside plain stepping, and the census beside apgsearch."""

import json
import pathlib
import sys

from .programs import APGSEARCH, BACKENDS, LIFELAB, REPEATS, best, lifelab, run, soup
from .tables import ratio, row, table


def beside_stepping():
    """On one thread, and with the script's own loop on both sides."""
    table("`analyze` beside stepping to `settled_at`", "Random start", "Stepping", "`analyze`", "Ratio")
    for side, topology, count in [(16, "plane", 5000), (64, "plane", 500), (256, "plane", 50), (1024, "plane", 5), (50, "torus", 5000), (256, "torus", 100), (1024, "torus", 5)]:
        make = f'{soup(side, side, "flat", seed="seed")}; set_topology("{topology}"); boards.push(current())'
        code = f"""let boards = []; for seed in 0..{count} {{ {make} }}
            let t = timestamp(); let ends = boards.map(|b| b.analyze().settled_at); let analyzing = t.elapsed;
            t = timestamp(); for (b, i) in boards {{ b.step(ends[i]) }} [analyzing, t.elapsed]"""
        analyzing, stepping = best(lambda: json.loads(lifelab(code, "--threads", "1", LIFELAB_SIMD=next(iter(BACKENDS)))[1]))
        row(f"{side}² {topology}", *(f"{time / count * 1000:.3g} ms" for time in [stepping, analyzing]), ratio(analyzing / stepping))


def census():
    """Whole processes, on the same soups."""
    table("Census", "C1 soups in Life, a second", "apgsearch", "lifelab", *BACKENDS.values())
    root, count = "k_bench", 200_000

    def apgsearch(threads):
        # Without both `-t 1` and `-v 0` it talks to Catagolue. It is given no network either.
        offline = ["unshare", "--map-root-user", "--net", APGSEARCH, "-t", "1", "-v", "0"]
        return run([*offline, "-L", "1", "-s", root, "-n", str(count), "-p", str(threads)])[0]

    def ours(threads, backend):
        options = ["--root", root, "--count", str(count), "--threads", str(threads), "-o", "census.txt"]
        return run([LIFELAB, "census", *options], LIFELAB_SIMD=backend)[0]

    def counts(log):
        lines = pathlib.Path(log).read_text().split("@CENSUS TABLE")[1].split("@")[0].strip().splitlines()
        return {code: int(number) for code, number in map(str.split, lines)}

    rates = []
    for threads in [1, 2]:
        # In rounds, so that a slow spell of the machine does not fall on one program.
        rounds = [[apgsearch(threads), *(ours(threads, backend) for backend in BACKENDS)] for _ in range(REPEATS)]
        theirs, *own = [count / min(column) for column in zip(*rounds)]
        row(f"{threads} thread{'s' * (threads > 1)}", f"{theirs:,.0f}", f"{own[0]:,.0f}", *(ratio(rate / theirs) for rate in own))
        rates.append(own[0])

    # apgsearch is not exact, and its log also lists notable soups among the objects.
    theirs, own = counts(next(pathlib.Path().glob(f"log.*.{root}.txt"))), counts("census.txt")
    apart = sum(abs(theirs.get(code, 0) - own.get(code, 0)) for code in theirs | own if code.startswith("x"))
    total = sum(own.values())
    if apart > total / 100:
        sys.exit(f"the censuses differ by {apart} of {total} objects")
    print(f"\nTwo threads make lifelab {rates[1] / rates[0]:.2f} times as fast. The counts differ by {apart:,} of {total:,} objects.")
