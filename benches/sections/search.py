"""Searches beside rlifesrc, and predecessors."""

import json
import statistics

from .programs import RLIFESRC, best, lifelab, run, soup, timed
from .tables import agree, row, table


def search():
    """Whole processes. rlifesrc has one thread, and takes the width first."""
    table("Searches that find nothing", "Period", "Displacement", "Box", "Other", "rlifesrc", "lifelab", "Ratio", "One thread")
    ratios = []
    for period, (down, across), rows, cols, other in [
        (3, (0, 0), 7, 6, {}),
        (3, (1, 0), 10, 10, {}),
        (4, (1, 0), 8, 8, {}),
        (5, (0, 0), 5, 5, {}),
        (3, (0, 0), 4, 12, {}),
        (5, (1, 0), 7, 7, {}),
        (5, (2, 0), 8, 8, {}),
        (5, (1, 1), 7, 7, {}),
        (6, (2, 1), 7, 7, {}),
        (4, (1, 0), 26, 8, {}),
        (4, (1, 0), 10, 13, {"symmetry": "D2_+1"}),
        (5, (0, 0), 6, 6, {"symmetry": "C2_4"}),
        (3, (1, 0), 9, 9, {"rule": "B36/S125"}),
        (3, (1, 0), 10, 10, {"rule": "B3/S2-i34q"}),
    ]:
        symmetry = {"D2_+1": "D2|", "C2_4": "C2"}.get(other.get("symmetry"), "C1")
        command = [RLIFESRC, *map(str, [cols, rows, period, across, down]), "-s", symmetry, "-r", other.get("rule", "B3/S23")]
        options = json.dumps({"rows": rows, "cols": cols, "period": period, "displacement": [down, across]} | other)
        # Its status is 1 when it finds nothing.
        theirs = best(lambda: run(command, status=1))
        ours = [best(lambda: lifelab(f"search(#{options}).len()", *threads)) for threads in [[], ["--threads", "1"]]]
        agree(options, 0, *(int(count) for _, count in ours))
        ratios.append([theirs[0] / seconds for seconds, _ in ours])
        cells = [str(period), f"[{down}, {across}]", f"{rows}×{cols}", "".join(f"`{value}`" for value in other.values())]
        row(*cells, f"{theirs[0]:.2f} s", f"{ours[0][0]:.3f} s", *(f"{ratio:.1f}×" for ratio in ratios[-1]))
    for label, chosen in [("the first three", ratios[:3]), ("all", ratios)]:
        row(f"Geometric mean of {label}", *[""] * 5, *(f"{statistics.geometric_mean(column):.1f}×" for column in zip(*chosen)))

    eden = "b3o2b2o$b2obobob3o$b3o2b5o$obobobobobo$4obobobo$4b3o$bobobob4o$obobobobobo$5o2b3o$3obobob2o$3b2o2b3o!"
    print(f"\nGarden of Eden 5 is proved an orphan in {timed(f'load(parse({json.dumps(eden)}))', 'assert(is_orphan())')[0]:.2f} s.")
    times = sorted(lifelab(f'{soup(30, 30, "flat", seed=seed)}; step(); predecessor().population')[0] for seed in range(9))
    print(f"Nine stepped random 30×30 boards get a predecessor in {times[0]:.2f} to {times[-1]:.2f} s; the median is {times[4]:.2f} s.")
