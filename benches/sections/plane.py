"""The plane, beside the fastest of QuickLife, Golly's HashLife and lifelib."""

import statistics
import subprocess
import sys

from .programs import BACKENDS, BGOLLY, HAS_LIFELIB, best, bgolly, golly_pattern, lifelab, run, soup, timed
from .tables import agree, ratio, row, seconds, table

# With the power of two that each is run for.
PATTERNS = [
    ("lidka-predecessor.rle", 15),
    ("random-1024.rle", 13),
    ("rake-breeder.rle", 30),
    ("Turing-Machine-3-state.rle", 22),
    ("metapixel-galaxy.mc.gz", 20),
    ("demonoid-c512-hashlife-friendly.mc.gz", 18),
    ("iwona.rle", 15),
    ("switch-engine-ping-pong.rle", 26),
    ("breeder.lif", 24),
    ("Unit-Life-Cell-512x512.rle", 24),
    ("twinprimes.rle", 16),
    ("hexadecimal.mc.gz", 16),
]

# Golly's name, lifelib's, Golly's algorithms, the side of a random square, and the power of two.
OTHER_RULES = [
    ("B3/S2-i34q", "b3s2-i34q", ["HashLife", "QuickLife"], 1024, 13),
    ("B2-a/S12", "b2-as12", ["HashLife", "QuickLife"], 1024, 13),
    ("345/2/4", "g4b2s345", ["Generations"], 64, 10),
    ("/2/3", "g3b2s", ["Generations"], 64, 10),
]


def lifelib(rule, path, generations, layers=None):
    """Seconds to load and to step, in a process of its own, with the compiling and importing left out.

    With -1 layers it runs StreamLife.
    """
    code = f"""if True:
        import lifelib, time
        tree = lifelib.load_rules({rule!r}).lifetree(n_layers={layers or (4 if rule.startswith("g") else 1)}, memory=8000)
        started = time.perf_counter()
        population = tree.load({str(path)!r}).advance({generations}).population
        print(time.perf_counter() - started, population)"""
    time, population = run([sys.executable, "-c", code])[1].split()[-2:]
    return float(time), int(population)


def fastest_of_golly(algorithms, path, generations):
    """Without the time that it takes to start. An algorithm is stopped once it is behind the first."""
    results = [best(lambda: bgolly(path, generations, algorithms[0]))]
    for algorithm in algorithms[1:]:
        try:
            results.append(best(lambda: bgolly(path, generations, algorithm, timeout=results[0][0] + 0.1)))
        except subprocess.TimeoutExpired:
            pass
    lifelab('save("empty.rle")')
    time, population = min(results)
    return time - min(bgolly("empty.rle", 0, "HashLife")[0] for _ in range(5)), population


def compare(name, power, path, algorithms, lifelib_rule, lifelib_path):
    """Prints a row, and returns its ratios."""
    generations = 2**power
    peers = [fastest_of_golly(algorithms, path, generations)]
    peers += [best(lambda: lifelib(lifelib_rule, lifelib_path, generations))] if HAS_LIFELIB else []
    ours = [timed("", f'load("{path}"); step({generations}); population()', LIFELAB_SIMD=backend) for backend in BACKENDS]
    agree(name, *(population for _, population in peers + ours))
    ratios = [min(peers)[0] / time for time, _ in ours]
    times = [peers[0][0], peers[1][0] if HAS_LIFELIB else None, ours[0][0]]
    row(name, f"2^{power}", *map(seconds, times), *map(ratio, ratios))
    return ratios


def life():
    table("The plane", "Pattern", "Generations", "bgolly", "lifelib", "lifelab", *BACKENDS.values())
    lifelab(f'{soup(1024, 1024)}; set_topology("plane"); save("random-1024.rle")')
    ratios = []
    for name, power in PATTERNS:
        path = name if name.startswith("random") else golly_pattern(name)
        # lifelib reads neither gzip nor Life 1.05, so it is given the same pattern as plain macrocell or RLE.
        plain = path if str(path).endswith(".rle") else "plain.mc" if ".mc" in name else "plain.rle"
        if plain != path:
            run([BGOLLY, "-a", "HashLife", "-m", "0", "-o", plain, str(path)])
        algorithms = ["HashLife"] if ".mc" in name else ["HashLife", "QuickLife"]
        ratios.append(compare(name.split(".")[0], power, path, algorithms, "b3s23", plain))
    row("Geometric mean", "", "", "", "", *(ratio(statistics.geometric_mean(column)) for column in zip(*ratios)))


def other_rules():
    table("Other rules on the plane", "Start", "Generations", "bgolly", "lifelib", "lifelab", *BACKENDS.values())
    for rule, lifelib_rule, algorithms, side, power in OTHER_RULES:
        lifelab(f'{soup(side, side, rule=rule)}; set_topology("plane"); save("soup.rle")')
        with open("soup.rle") as text, open("plain.rle", "w") as plain:
            plain.write(text.read().replace(rule, lifelib_rule))
        compare(f"`{rule}`, random {side}²", power, "soup.rle", algorithms, lifelib_rule, "plain.rle")
