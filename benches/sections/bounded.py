"""Life-like rules on bounded boards."""

import json
import statistics

from .programs import BACKENDS, BGOLLY, REPEATS, bgolly, lifelab, peak_memory, run, soup, timed
from .tables import agree, ratio, row, table


def beside_bgolly():
    table("Bounded boards", "Work", "bgolly", "lifelab", *BACKENDS.values(), "Portable")
    backends = [*BACKENDS, "portable"]
    for side, generations in [(1024, 2000), (4096, 1000)]:
        lifelab(f'{soup(side, side)}; save("soup.rle")')
        theirs, population = bgolly("soup.rle", generations)
        theirs -= bgolly("soup.rle", 0)[0]
        ours = [timed('load("soup.rle")', f"step({generations})", LIFELAB_SIMD=backend) for backend in backends]
        agree(f"{side}²", population, *(population for _, population in ours))
        rates = [f"{side * side * generations / seconds / 1e9:.3g}" for seconds in [theirs, ours[0][0]]]
        row(f"{side}² torus, {generations} generations, 10⁹ cells/s", *rates, *(ratio(theirs / seconds) for seconds, _ in ours))

    soups = 'soups(#{count: %d, topology: "torus"})'
    seconds = generations = 0
    for seed, settled_at, population in json.loads(lifelab(soups % 100 + ".map(|s| [s.seed, s.settled_at, s.population])")[1]):
        lifelab(f'{soup(50, 50, seed=seed)}; save("soup.rle")')
        agree(f"soup {seed}", population, bgolly("soup.rle", settled_at)[1])
        # On a board this small, reporting each generation would be a good part of the time.
        silently = lambda algorithm, count: run([BGOLLY, "-q", "-q", "-a", algorithm, "-m", str(count), "soup.rle"])[0]
        time_taken = min(silently(name, settled_at) - silently(name, 0) for name in ["QuickLife", "HashLife"])
        seconds, generations = seconds + time_taken, generations + settled_at
    code = f"let t = timestamp(); let s = {soups % 50_000}; let time = t.elapsed; s.reduce(|sum, s| sum + s.settled_at, 0) / time"
    ours = [max(float(lifelab(code, LIFELAB_SIMD=backend)[1]) for _ in range(REPEATS)) for backend in backends]
    theirs = generations / seconds
    ratios = [ratio(rate / theirs) for rate in ours]
    row("50×50 torus soups, 10⁶ generations/s up to `settled_at`", f"{theirs / 1e6:.3f}", f"{ours[0] / 1e6:.0f}", *ratios)


def shapes():
    headings = [heading for name in BACKENDS.values() for heading in [f"{name}, 10⁹ cells/s", "Share"]]
    table("Other bounded boards", "Board", *headings)
    boards = [
        ("4096² torus", 4096, 4096, 1000, {}, []),
        ("The same on one thread", 4096, 4096, 1000, {}, ["--threads", "1"]),
        ("16384² torus", 16384, 16384, 100, {}, []),
        ("1000×1500 torus", 1000, 1500, 2000, {}, []),
        ("256² torus", 256, 256, 1000, {}, []),
        *((f"4096² {name}", 4096, 4096, 1000, {"topology": name}, []) for name in ["flat", "reflect", "klein", "cross", "sphere"]),
        ("4096² shifted torus", 4096, 4096, 1000, {"topology": "T4096+100,4096"}, []),
        *((f"4096² torus, {rule}", 4096, 4096, 1000, {"rule": rule}, []) for rule in ["B36/S23", "B34/S34", "B3678/S34678"]),
    ]

    def rate(backend, _, rows, cols, generations, settings, options):
        code = f"{soup(rows, cols, **settings)}; let t = timestamp(); step({generations}); t.elapsed"
        return rows * cols * generations / float(lifelab(code, *options, LIFELAB_SIMD=backend)[1]) / 1e9

    def medians(backend):
        # In rounds, so that a slow spell of the machine does not fall on one board.
        rounds = [[rate(backend, *board) for board in boards] for _ in range(7)]
        return [statistics.median(column) for column in zip(*rounds)]

    columns = [medians(backend) for backend in BACKENDS]
    for index, board in enumerate(boards):
        row(board[0], *(cell for rates in columns for cell in [f"{rates[index]:.0f}", f"{rates[index] / rates[0]:.0%}"]))

    peak, _ = peak_memory("-e", f"{soup(16384, 16384)}; step(200)")
    print(f"\nPeak memory at 16384²: {peak * 8 / 16384**2:.2f} bits a cell.")
    glider = lambda side: timed(f'resize({side}, {side}); paste("glider", 9, 9)', "step(4000)")[0] * 1000
    print(f"One glider for 4000 generations: {glider(1024):.1f} ms on 1024², {glider(65536):.1f} ms on 65536².")
