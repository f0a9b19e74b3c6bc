"""Searches for catalysts beside CatForce and LightCone, as whole processes on one thread."""

import json
import pathlib

from .programs import BACKENDS, CATFORCE, LIGHTCONE, best, lifelab, run
from .tables import ratio, row, seconds, table

BLOCK, EATER = "2o$2o!", "2b2o$bobo$bo$2o!"

# LightCone must be told how a catalyst is approached and which of its cells stay. So it tries far fewer placements.
LIGHTCONE_HINTS = {
    BLOCK: {"required": ".2D$ACD$ACD$.2D!", "approach": ".3D$4D$2D2A$CD2A$4D$4D!"},
    EATER: {"required": "2.2D$.2DCA$.DCDC$2DC2D$D2CD$4D!", "approach": "2.3DC$2.3DC$2.2A2D$.ADA2D$.A4D$2A!"},
}

# The pattern, the number of catalysts, the generations, the time to recover, the time to stay, and the side of the region.
SEARCHES = [
    ("pi-heptomino", "3o$obo$obo!", 2, 100, 12, 10, 25),
    ("pi-heptomino", "3o$obo$obo!", 2, 100, 20, 10, 25),
    ("Herschel", "o$obo$3o$2bo!", 2, 100, 20, 10, 25),
    ("pi-heptomino", "3o$obo$obo!", 3, 12, 10, 10, 12),
]

# CatForce's own examples of three catalysts, each with its file and its last generation. The second is cut from 55
# generations to 30, which already takes CatForce minutes. Its sizes are for the centres of the catalysts, so lifelab's are larger.
EXAMPLES = [
    (
        "Honey farm, within a strip",
        "1.in",
        100,
        "2bo$bobo$o3bo$o3bo$o3bo$bobo$2bo!",
        {"using": [BLOCK, EATER], "recover_within": [60, 10], "stay": 10, "region": [-6, -7, 19, 19], "fit": [6, 23]},
    ),
    (
        "Part of the Snark, with eight still lifes",
        "2.in",
        30,
        "3bo$3b3o$6bo$5b2o4$7bobo$7b2o$8bo$15b2o$8b2o5bobo$8b2o7bo$17b2o!",
        {
            "using": [BLOCK, EATER, "bo$obo$obo$bo!", "b2o$o2bo$bobo$2bo!", "bo$obo$bo!", "2o$obo$bo!", "2o$obo$b2o!", "ob2o$2obo!"],
            "recover_within": [60, 12, 50, 35, 15, 25, 35, 8],
            "after": 14,
            "stay": 5,
            "region": [8, -7, 39, 33],
            "fit": [13, 17],
        },
    ),
]


def catalysts():
    columns = ["Pattern", "Catalysts", "Generations", "Recovery", "Region", "Reactions", "CatForce", "LightCone", "lifelab"]
    table("Catalysts", *columns, *(f"{peer}, {name}" for peer in ["CatForce", "LightCone"] for name in BACKENDS.values()))
    for name, rle, count, generations, recovery, stay, side in SEARCHES:
        corner = 1 - side // 2
        # CatForce's area holds the centres of the catalysts, so lifelab's region is larger by their size.
        region = [corner - 2, corner - 2, side + 3, side + 3]
        options = {"count": count, "generations": generations, "recover_within": recovery, "stay": stay, "region": region}
        code = f'parse("{rle}").catalysts(#{json.dumps(options)}).len()'
        ours = [best(lambda: lifelab(code, "--threads", "1", LIFELAB_SIMD=backend)) for backend in BACKENDS]

        lines = [f"max-gen {generations}", f"num-catalyst {count}", f"stable-interval {stay}", f"pat {rle}", "output found.rle"]
        lines += [f"search-area {corner} {corner} {side} {side}", f"cat {BLOCK} {recovery} 0 0 .", f"cat {EATER} {recovery} -2 -2 *"]
        pathlib.Path("catforce.in").write_text("\n".join(lines) + "\n")
        theirs = [best(lambda: run([CATFORCE, "catforce.in"]))[0]]

        lines = [f"max-catalysts = {count}", f"first-active-range = [0, {generations}]", f"min-stable-time = {stay}"]
        lines += [f"active-window-range = [0, {generations}]", f'pattern = "{rle.replace("o", "A").replace("b", ".")}"']
        for catalyst, hints in LIGHTCONE_HINTS.items():
            lines += ["[[catalyst]]", f'rle = "{catalyst}"', f"recovery-range = [0, {recovery}]"]
            lines += [f'{key} = "{value}"' for key, value in hints.items()]
        pathlib.Path("lightcone.toml").write_text("\n".join(lines) + "\n")
        theirs.append(best(lambda: run([LIGHTCONE, "lightcone.toml"]))[0] if LIGHTCONE else None)

        ratios = [ratio(time / own) if time else "" for time in theirs for own, _ in ours]
        cells = [name, str(count), str(generations), str(recovery), f"{side}²", ours[0][1].strip()]
        row(*cells, *map(seconds, [*theirs, ours[0][0]]), *ratios)

    for name, file, generations, rle, options in EXAMPLES:
        # A catalyst must have stayed by CatForce's last generation.
        options = {**options, "count": 3, "recovered_by": generations - options["stay"]}
        using = ", ".join(f'parse("{catalyst}")' for catalyst in options.pop("using"))
        code = f'parse("{rle}").catalysts(#{json.dumps(options)} + #{{using: [{using}]}}).len()'
        ours = [best(lambda: lifelab(code, "--threads", "1", LIFELAB_SIMD=backend)) for backend in BACKENDS]

        # Its filters only choose among the results, and one would make it step past the last generation.
        lines = (pathlib.Path(CATFORCE).with_name("examples") / file).read_text().splitlines()
        lines = [line for line in lines if not line.startswith(("max-gen", "filter"))]
        pathlib.Path("catforce.in").write_text("\n".join([f"max-gen {generations}", *lines]) + "\n")
        theirs = run([CATFORCE, "catforce.in"])[0]
        cells = [name, "3", str(generations), "", "", ours[0][1].strip(), seconds(theirs), "", seconds(ours[0][0])]
        row(*cells, *(ratio(theirs / own) for own, _ in ours), *[""] * len(ours))
