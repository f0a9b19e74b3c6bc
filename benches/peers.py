#!/usr/bin/env python3
"""Times lifelab beside its peers in one run, checks that they agree, and prints the tables of docs/performance.md.

With no arguments it runs every section, and otherwise those that are named. It says which peers it did not find.
"""

import os
import subprocess
import sys
import tempfile

sys.dont_write_bytecode = True

from sections import analysis, bounded, catalysts, costs, families, giants, plane, search, ships
from sections.programs import PEERS, ROOT, processor

# Each with the peers that it cannot do without.
SECTIONS = {
    "plane": (plane.life, ["bgolly", "Golly's patterns"]),
    "plane-rules": (plane.other_rules, ["bgolly"]),
    "giants": (giants.giants, ["gol_engines", "the giants"]),
    "other-giants": (giants.other_giants, ["gol_engines", "the giants"]),
    "bounded": (bounded.beside_bgolly, ["bgolly"]),
    "shapes": (bounded.shapes, []),
    "families": (families.families, ["bgolly", "Golly's patterns"]),
    "analysis": (analysis.beside_stepping, []),
    "census": (analysis.census, ["apgsearch"]),
    "search": (search.search, ["rlifesrc"]),
    "ships": (ships.ships, ["qfind", "ntzfind"]),
    "nearby-rules": (ships.nearby_rules, []),
    "catalysts": (catalysts.catalysts, ["CatForce"]),
    "costs": (costs.growth, []),
    "budget": (costs.budget, []),
    "reading": (costs.reading, ["bgolly"]),
    "scripts": (costs.scripts, []),
    "par_map": (costs.par_map, []),
    "tables": (costs.tables, []),
    "window": (costs.window, ["a display"]),
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"there is no section {', '.join(unknown)}, only {', '.join(SECTIONS)}")
    if "LIFELAB" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    print(f"{processor()}, {os.cpu_count()} cores.")
    for name, (is_found, remedy) in PEERS.items():
        if not is_found:
            print(f"Not found: {name}. {remedy}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or SECTIONS:
            section, needs = SECTIONS[name]
            if missing := [peer for peer in needs if not PEERS[peer][0]]:
                print(f"\nThe section {name} is left out, for want of {' and '.join(missing)}.")
            else:
                section()
