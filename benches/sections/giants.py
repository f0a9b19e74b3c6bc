"""The largest patterns, beside gol_engines and lifelib's StreamLife, and HashLife on one thread and on all."""

import os
import re
import statistics
import subprocess

from .plane import lifelib
from .programs import BACKENDS, GIANTS, GOL_ENGINES, HAS_LIFELIB, lifelab, run, timed
from .tables import agree, ratio, row, seconds, table

# With the power of two that each is run for.
TAPES = [("0hd-demonoid-p438852", 19), ("10hd-demonoid-c12700", 20), ("linear-propagator-p237228340", 26)]
REGULAR = [("centipede", 12), ("waterbear", 14), ("pi", 32)]

# The rest of the collection, each for about as long as lifelab needs a second or two.
OTHERS = {
    8: ["caterpillar"],
    12: ["gemini", "gemini-gun-p74820116", "shieldbug"],
    14: ["caterloopillar-c17", "hex-3digit-7seg", "hydra"],
    16: ["cordership-herschel-loop"],
    20: ["0hd-demonoid-gun", "camelship-p3948264", "glider-to-weekender-to-glider", "hbk_gun", "loopship2000260c40007022"],
    22: ["sierpinski-calculator", "stable-telegraph"],
    24: ["half-baked-knightship"],
    28: ["mersenne-44497", "mersenne-82589933", "osqrtlogt", "phi"],
    40: ["lightspeed-telegraph"],
}

# What gol_engines may need before it begins.
START_UP = 5


def gol_engines(path, power, engine, timeout=None):
    """Seconds to load and to step, with its start-up left out, and the population."""
    options = ["-e", engine, "-w", str(os.cpu_count()), "-g", str(power), "-m", "4", "-o", "out.mc", "--population"]
    output = run([GOL_ENGINES, "update", str(path), *options], timeout)[1]
    # Its HashLife gets the memory for its tables only while it loads, so there that counts as start-up.
    stages = "Updated" if engine == "hashlife" else "Loaded|Updated"
    times = re.findall(rf"^(?:{stages}) pattern.* in ([\d.]+) secs", output, re.M)
    return sum(map(float, times)), int(re.search(r"Population: ([\d_]+)", output)[1])


def compare(name, power, engines, with_lifelib):
    """Prints a row, and returns the ratio on all cores with the first back end."""
    path = GIANTS / f"{name}.mc.gz"
    peers = [min(gol_engines(path, power, engine) for engine in engines)]
    if with_lifelib:
        lifelab(f'load("{path}"); save("plain.mc", #{{force: true}})')
        peers.append(lifelib("b3s23", "plain.mc", 2**power, layers=-1))
    work, backends = f'load("{path}"); step({2**power})', list(BACKENDS)
    alone = timed("", work, "--threads", "1", LIFELAB_SIMD=backends[0])
    ours = [timed("", work, LIFELAB_SIMD=backend) for backend in backends]
    agree(name, *(population for _, population in [*peers, alone, *ours]))
    times = [peers[0][0], peers[1][0] if with_lifelib else None, alone[0], ours[0][0]]
    ratios = [min(peers)[0] / time for time, _ in ours]
    row(name, f"2^{power}", *map(seconds, times), *map(ratio, ratios))
    return ratios[0]


def giants():
    columns = ["Pattern", "Generations", "gol_engines", "lifelib", "lifelab, one thread", "lifelab"]
    table("Giants", *columns, *BACKENDS.values())
    ratios = [compare(name, power, ["streamlife", "streamlife-st"], HAS_LIFELIB) for name, power in TAPES]
    row("Geometric mean of the tapes", *[""] * 5, ratio(statistics.geometric_mean(ratios)))
    for name, power in REGULAR:
        compare(name, power, ["hashlife"], False)


def other_giants():
    """Beside the better of gol_engines' two engines. One that takes twice as long as lifelab is stopped."""
    table("Other giants", "Pattern", "Generations", "HashLife", "StreamLife", "lifelab", "Ratio")
    for power, names in OTHERS.items():
        for name in names:
            path, peers = GIANTS / f"{name}.mc.gz", {}
            ours, population = timed("", f'load("{path}"); step({2**power})')
            for engine in ["hashlife", "streamlife"]:
                try:
                    peers[engine], theirs = gol_engines(path, power, engine, START_UP + 2 * ours)
                    agree(name, population, theirs)
                except subprocess.TimeoutExpired:
                    pass
            times = [peers.get("hashlife"), peers.get("streamlife"), ours]
            row(name, f"2^{power}", *map(seconds, times), ratio(min(peers.values()) / ours) if peers else "over 2×")
