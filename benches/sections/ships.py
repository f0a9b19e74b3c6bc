"""Ships of any length beside qfind and ntzfind, and the census of nearby rules."""

import json
import re
import statistics

from .programs import LIFELAB, NTZFIND, QFIND, ROOT, best, lifelab, run
from .tables import agree, ratio, row, seconds, table

# The distance, the period, the whole width, the symmetry and the rule.
FIRST = [
    (1, 4, 9, "asymmetric", "B3/S23"),
    (2, 5, 15, "odd", "B3/S23"),
    (1, 5, 16, "even", "B3/S23"),
    (1, 6, 13, "odd", "B3/S23"),
    (2, 7, 12, "even", "B3/S23"),
    (3, 7, 15, "odd", "B3/S23"),
    (1, 10, 10, "even", "B3/S23"),
    (1, 5, 13, "odd", "B3678/S34678"),
]
OTHERS = [
    (1, 7, 13, "gutter", "B3/S23"),
    (2, 6, 12, "even", "B3/S23"),
    (3, 8, 16, "even", "B3/S23"),
    (1, 6, 12, "even", "B36/S23"),
    (2, 7, 13, "odd", "B3/S2-i34q"),
    (1, 5, 7, "asymmetric", "B36/S125"),
]

# What lifelab and ntzfind call each, and the width that the peers take.
SYMMETRIES = {
    "asymmetric": ({}, "a", lambda width: width),
    "odd": ({"symmetry": "D2_+1"}, "u", lambda width: (width + 1) // 2),
    "even": ({"symmetry": "D2_+2"}, "v", lambda width: width // 2),
    "gutter": ({"gutter": True}, "g", lambda width: width // 2),
}


def ships_found(output):
    """Both peers end by saying how many, though ntzfind leaves out a 1."""
    return int(re.findall(r"(\d*) spaceships? found", output)[-1] or 1)


def compare(distance, period, width, symmetry, rule):
    """Prints a row, and returns the ratios for one thread and for two."""
    options, letter, searched = SYMMETRIES[symmetry]
    options = options | {"cols": width, "period": period, "displacement": [distance, 0], "rule": rule}
    speed, half = f"{distance}c/{period}".removeprefix("1"), str(searched(width))
    qfind = [QFIND, "-r", rule, "-v", speed, "-w", half, "-s", symmetry, "-t", "1", "-f", "1", "--disable-subperiod", "--dump-mode", "disabled"]
    # This makes ntzfind pass over ships of a shorter period, as the others do.
    full_period = ["f2000"] if distance > 1 and period % distance == 0 else []
    ntzfind = [NTZFIND, rule, f"p{period}", f"k{distance}", f"w{half}", letter, *full_period]
    theirs = [best(lambda: run(command)) for command in [qfind, ntzfind]]
    ours = [best(lambda: lifelab(f"search(#{json.dumps(options)}).len()", "--threads", threads)) for threads in "12"]
    agree(options, *(ships_found(output) for _, output in theirs), *(int(count) for _, count in ours))
    ratios = [min(theirs)[0] / time for time, _ in ours]
    result = "ship" if int(ours[0][1]) else "none"
    times = [seconds(time) for time, _ in [*theirs, ours[0]]]
    row(f"{speed}, {width} wide, {symmetry}", f"`{rule}`", result, *times, *map(ratio, ratios))
    return ratios


def ships():
    """Whole processes, to the first ship. The peers have one thread."""
    table("Ships of any length", "Search", "Rule", "Result", "qfind", "ntzfind", "lifelab", "Ratio", "Two threads")
    for searches in [FIRST, OTHERS]:
        ratios = [compare(*search) for search in searches]
        row(f"Geometric mean of these {len(searches)}", *[""] * 5, *(ratio(statistics.geometric_mean(column)) for column in zip(*ratios)))


def nearby_rules():
    time, _ = run([LIFELAB, str(ROOT / "scripts/nearby_rules.rhai")])
    print(f"\nnearby_rules.rhai takes {seconds(time)} for up to 200 soups in each of 101 rules.")
