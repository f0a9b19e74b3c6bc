#!/usr/bin/env python3
"""Times lifelab beside bgolly and lifelib in one run, checks that they agree, and prints tables.

Needs Debian's `golly` package and `pip install python-lifelib`, and for `search` rlifesrc. `census` needs APGSEARCH,
the path of an `apgluxe` that is built for b3s23 and C1. With no arguments it runs every
section; otherwise those that are named: bounded, shapes, plane, families, census, search, costs, budget, reading, scripts, tables, window.
"""

import json
import math
import os
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
LIFELAB = os.environ.get("LIFELAB", str(ROOT / "target/release/lifelab"))
GOLLY_PATTERNS = pathlib.Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
GOLLY_RULES = pathlib.Path(os.environ.get("GOLLY_RULES", GOLLY_PATTERNS.parent / "Rules"))
BGOLLY = os.environ.get("BGOLLY", "bgolly")
RLIFESRC = os.environ.get("RLIFESRC", "rlifesrc")
APGSEARCH = os.environ.get("APGSEARCH") and os.path.abspath(os.environ["APGSEARCH"])
REPEATS = 3
BACKENDS = ["", "avx2", "portable"]


def run(command, timeout=None, status=0, **environment):
    """Returns the seconds that a command takes, and its output."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, env=os.environ | environment)
    if done.returncode != status:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return time.perf_counter() - started, done.stdout


def lifelab(code, *options, **environment):
    return run([LIFELAB, *options, "-e", code], **environment)


def timed(setup, work, *options, **environment):
    """The best time that `work` takes inside lifelab, and the population after it."""
    code = f"{setup}; let t = timestamp(); {work}; [t.elapsed, population()]"
    return min(json.loads(lifelab(code, *options, **environment)[1]) for _ in range(REPEATS))


def bgolly(path, generations, algorithm="QuickLife", timeout=None, options=()):
    """Seconds for the whole command, and the final population."""
    # On a bounded grid the step size changes only how often it reports.
    command = [BGOLLY, *options, "-a", algorithm, "-M", "8000", "-m", str(generations), "-i", str(max(generations, 1)), str(path)]
    seconds, output = run(command, timeout)
    return seconds, int(re.findall(r"^[\d,]+: ([\d,]+)$", output, re.M)[-1].replace(",", ""))


def bgolly_stepping(path, generations):
    seconds, population = bgolly(path, generations)
    return seconds - bgolly(path, 0)[0], population


def agree(what, *populations):
    if len(set(populations)) != 1:
        sys.exit(f"the populations differ for {what}: {populations}")


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def soup(rows, cols, topology="torus", rule="B3/S23", seed=1):
    return f'resize({rows}, {cols}); set_topology("{topology}"); set_rule("{rule}"); randomize(0.5, {seed})'


def bounded():
    table("Bounded boards", "Work", "bgolly", "lifelab", "Ratio", "AVX2", "Portable")
    for side, generations in [(1024, 2000), (4096, 1000)]:
        lifelab(f'{soup(side, side)}; save("soup.rle")')
        theirs, population = bgolly_stepping("soup.rle", generations)
        ours = [timed('load("soup.rle")', f"step({generations})", LIFELAB_SIMD=backend) for backend in BACKENDS]
        agree(f"{side}²", population, *(population for _, population in ours))
        rate = lambda seconds: side * side * generations / seconds / 1e9
        ratios = [f"{theirs / seconds:.0f}×" for seconds, _ in ours]
        row(f"{side}² torus, {generations} generations, 10⁹ cells/s", f"{rate(theirs):.2f}", f"{rate(ours[0][0]):.0f}", *ratios)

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
    ours = [max(float(lifelab(code, LIFELAB_SIMD=backend)[1]) for _ in range(REPEATS)) for backend in BACKENDS]
    theirs = generations / seconds
    ratios = [f"{rate / theirs:.0f}×" for rate in ours]
    row("50×50 torus soups, 10⁶ generations/s up to `settled_at`", f"{theirs / 1e6:.3f}", f"{ours[0] / 1e6:.0f}", *ratios)


def shapes():
    table("Other bounded boards", "Board", "10⁹ cells/s", "Share of the 4096² torus")
    boards = [
        ("4096² torus", 4096, 4096, 1000, {}, []),
        ("4096² torus, one thread", 4096, 4096, 1000, {}, ["--threads", "1"]),
        ("16384² torus", 16384, 16384, 400, {}, []),
        ("4099² torus", 4099, 4099, 1000, {}, []),
        ("1000×1500 torus", 1000, 1500, 2000, {}, []),
        ("4096² flat", 4096, 4096, 1000, {"topology": "flat"}, []),
        ("4096² reflect", 4096, 4096, 1000, {"topology": "reflect"}, []),
        ("4096² torus, B36/S23", 4096, 4096, 1000, {"rule": "B36/S23"}, []),
        ("256² torus", 256, 256, 1000, {}, []),
        ("256² torus, one thread", 256, 256, 1000, {}, ["--threads", "1"]),
    ]

    def rate(_, rows, cols, generations, settings, options):
        return rows * cols * generations / timed(soup(rows, cols, **settings), f"step({generations})", *options)[0] / 1e9

    # In rounds, so that a slow spell of the machine does not fall on one board.
    rates = [statistics.median(column) for column in zip(*([rate(*board) for board in boards] for _ in range(7)))]
    for board, median in zip(boards, rates):
        row(board[0], f"{median:.0f}", f"{median / rates[0]:.0%}")

    process = subprocess.Popen([LIFELAB, "-e", f"{soup(16384, 16384)}; step(200)"])
    print(f"\nPeak memory at 16384²: {os.wait4(process.pid, 0)[2].ru_maxrss * 8192 / 16384**2:.2f} bits a cell.")
    glider = lambda side: timed(f'resize({side}, {side}); paste("glider", 9, 9)', "step(4000)")[0] * 1000
    print(f"One glider for 4000 generations: {glider(1024):.1f} ms on 1024², {glider(65536):.1f} ms on 65536².")


def lifelib(path, generations):
    """Seconds to load and to step, in a process of its own, with the compiling and importing left out."""
    code = f"""if True:
        import lifelib, time
        tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=8000)
        started = time.perf_counter()
        population = tree.load({str(path)!r}).advance({generations}).population
        print(time.perf_counter() - started, population)"""
    seconds, population = run([sys.executable, "-c", code])[1].split()[-2:]
    return float(seconds), int(population)


def plane():
    table("The plane, load and step", "Pattern", "Generations", "bgolly", "lifelib", "lifelab", "Ratio", "AVX2", "Portable")
    lifelab(f'{soup(1024, 1024)}; set_topology("plane"); save("random-1024.rle")')
    lifelab('save("empty.rle")')
    start_up = min(bgolly("empty.rle", 0, "HashLife")[0] for _ in range(10))
    ratios = []
    for name, power in [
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
    ]:
        path, generations = next(GOLLY_PATTERNS.rglob(name), name), 2**power
        # lifelib reads neither gzip nor Life 1.05, so it is given the same pattern as plain macrocell or RLE.
        plain = path if name.endswith(".rle") else "plain.mc" if ".mc" in name else "plain.rle"
        if plain != path:
            run([BGOLLY, "-a", "HashLife", "-m", "0", "-o", plain, str(path)])
        golly = [min(bgolly(path, generations, "HashLife") for _ in range(REPEATS))]
        if ".mc" not in name:
            try:
                golly.append(min(bgolly(path, generations, timeout=golly[0][0] + 0.1) for _ in range(REPEATS)))
            except subprocess.TimeoutExpired:
                pass
        library = min(lifelib(plain, generations) for _ in range(REPEATS))
        ours = [timed("", f'load("{path}"); step({generations}); population()', LIFELAB_SIMD=backend) for backend in BACKENDS]
        agree(name, library[1], *(population for _, population in golly), *(population for _, population in ours))
        theirs = [min(golly)[0] - start_up, library[0]]
        best = min(theirs)
        ratios.append([best / seconds for seconds, _ in ours])
        times = [f"{seconds:.3f} s" for seconds in [*theirs, ours[0][0]]]
        row(name, f"2^{power}", *times, *(f"{ratio:.1f}×" for ratio in ratios[-1]))
    for label, chosen in [("the first six", ratios[:6]), ("all", ratios)]:
        means = [math.prod(column) ** (1 / len(column)) for column in zip(*chosen)]
        row(f"Geometric mean of {label}", "", "", "", "", *(f"{mean:.1f}×" for mean in means))


def families():
    """Whole processes, loading included. Golly 5 is the peer to beat: set BGOLLY and GOLLY_PATTERNS. Ten minutes."""
    table("Rule families", "Rule", "Work", "bgolly", "lifelab", "Ratio", "AVX2", "Portable")
    rules = str(GOLLY_RULES) + "/"

    def compare(rule, work, path, algorithm, generations):
        theirs = min(bgolly(path, generations, algorithm, options=["-s", rules]) for _ in range(REPEATS))
        code = f'load("{path}"); step({generations}); population()'
        ours = [min(lifelab(code, LIFELAB_SIMD=backend, LIFELAB_RULES=rules) for _ in range(REPEATS)) for backend in BACKENDS]
        agree(rule, theirs[1], *(int(population) for _, population in ours))
        row(f"`{rule}`", work, f"{theirs[0]:.2f} s", f"{ours[0][0]:.3f} s", *(f"{theirs[0] / seconds:.1f}×" for seconds, _ in ours))

    for rule, algorithm, generations in [
        ("B2e3-a4k/S1c23-y4i", "QuickLife", 3000),
        ("B3/S2-i34q", "QuickLife", 3000),
        ("B2-a/S12", "QuickLife", 3000),
        ("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "QuickLife", 3000),
        ("B2e3aeij4cjtz5-k/S1c2-c3-ky4ntw5ek6i", "QuickLife", 3000),
        ("345/2/4", "Generations", 100),
        ("/2/3", "Generations", 100),
        ("234/34678/24", "Generations", 100),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", 1000),
        ("R7,C0,M1,S100..200,B75..170,NM", "Larger than Life", 1000),
        ("R3,C4,M1,S8..20,B9..14,NC", "Larger than Life", 1000),
        ("R2,C0,M0,S3..6,B4..5,NN", "Larger than Life", 1000),
    ]:
        lifelab(f'{soup(1024, 1024, rule=rule)}; save("soup.rle")')
        compare(rule, f"random 1024² torus, {generations} generations", "soup.rle", algorithm, generations)
    for rule, name, power in [("WireWorld", "primes.mc", 20), ("Langtons-Loops", "Langtons-Loops.rle", 16), ("Devore", "Devore-rep.rle", 24), ("Langtons-Ant", "Langtons-Ant.rle", 24)]:
        compare(rule, f"{name}, 2^{power} generations", next(GOLLY_PATTERNS.rglob(name)), "RuleLoader", 2**power)


def census():
    """Whole processes, on the same soups."""
    if not APGSEARCH:
        return print("\n### Census\n\nNot measured: APGSEARCH does not give the path of apgluxe.")
    table("Census", "C1 soups in Life, a second", "apgsearch", "lifelab", "Ratio", "AVX2", "Portable")
    root, count = "k_bench", 100_000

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
        row(f"{threads} thread{'s' * (threads > 1)}", f"{theirs:,.0f}", f"{own[0]:,.0f}", *(f"{rate / theirs:.2f}×" for rate in own))
        rates.append(own[0])

    # apgsearch is not exact, and its log also lists notable soups among the objects.
    theirs, own = counts(next(pathlib.Path().glob(f"log.*.{root}.txt"))), counts("census.txt")
    apart = sum(abs(theirs.get(code, 0) - own.get(code, 0)) for code in theirs | own if code.startswith("x"))
    total = sum(own.values())
    if apart > total / 100:
        sys.exit(f"the censuses differ by {apart} of {total} objects")
    print(f"\nTwo threads make lifelab {rates[1] / rates[0]:.2f} times as fast. The counts differ by {apart:,} of {total:,} objects.")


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
        theirs = min(run(command, status=1) for _ in range(REPEATS))
        ours = [min(lifelab(f"search(#{options}).len()", *threads) for _ in range(REPEATS)) for threads in [[], ["--threads", "1"]]]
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


def costs():
    table("Costs at ten times the size", "Work", "Size", "Time", "Ten times the size", "Time")
    glider = 'let p = pattern("glider"); '
    for name, size, unit, setup, work in [
        ("30,000 pastes on a random board", 1000, "²", glider + "resize(N, N); randomize(0.5, 1)", "for i in 0..30000 { paste(p, i % 990, i * 7 % 990) }"),
        ("1000 crops of 50² from a random board", 1000, "²", "resize(N, N); randomize(0.5, 1)", "for i in 0..1000 { cropped(i % 900, 20, 50, 50) }"),
        ("`find` of ten gliders on an empty board", 1000, "²", glider + "resize(N, N); for i in 0..10 { paste(p, i * N / 11, i * N / 11) }", "find(p)"),
        ("1000 toggles between steps, among blocks on the plane", 10000, " blocks", 'set_topology("plane"); for i in 0..N { paste("block", i / 100 * 9, i % 100 * 9) } step(); step()', "for i in 0..1000 { toggle(-9, i); step() }"),
        ("`analyze` of one row of blocks", 10000, " blocks", 'set_topology("plane"); for i in 0..N { paste("block", 0, 4 * i) }', "analyze()"),
    ]:
        sized = lambda count: [f"{count:,}{unit}", f"{timed(setup.replace('N', str(count)), work)[0] * 1000:.1f} ms"]
        row(name, *sized(size), *sized(10 * size))


def budget():
    table("Peak memory with `--memory 50M`", "Work", "Peak", "Outcome")
    for name, code in [
        ("300,000 scattered cells on the plane", 'set_topology("plane"); for i in 0..300000 { toggle(i * 7919000, i * i) }'),
        ("One cell in each panel of 65536²", "resize(65536, 65536); for row in 0..256 { for col in 0..136 { toggle(row * 256, col * 480) } }"),
        ("A random 12000² saved as macrocell", 'resize(12000, 12000); randomize(0.5); save("soup.mc")'),
        ("A random 8000² saved as macrocell", 'resize(8000, 8000); randomize(0.5); save("soup.mc")'),
        ("`find(current())` on a random 2000²", "resize(2000, 2000); randomize(0.5); find(current())"),
        ("A hundred guns, each 10^12 generations on", 'let all = []; for i in 0..100 { all.push(pattern("gosper_gun")); all[i].step(10**12) }'),
        ("A soup under Seeds on the plane, until it is refused", 'randomize(0.5, 1); set_topology("plane"); set_rule("Seeds"); step(10**6)'),
    ]:
        process = subprocess.Popen([LIFELAB, "--memory", "50M", "-e", code + ";()"], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        row(name, f"{usage.ru_maxrss / 1024:.0f} MiB", "refused" if status else "done")


def reading():
    table("Reading RLE", "Size", "bgolly", "lifelab", "Ratio", "lifelab's peak memory")
    for side in [3620, 11450]:
        lifelab(f'{soup(side, side)}; set_topology("plane"); save("large.rle")')
        theirs = min(bgolly("large.rle", 0) for _ in range(REPEATS))
        ours = min(lifelab('load("large.rle"); population()') for _ in range(REPEATS))
        agree("large.rle", theirs[1], int(ours[1]))
        process = subprocess.Popen([LIFELAB, "-e", 'load("large.rle")'])
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
        sizes = [f"{size / 1e6:.0f} MB" for size in [os.path.getsize("large.rle"), peak]]
        row(sizes[0], f"{theirs[0]:.2f} s", f"{ours[0]:.3f} s", f"{theirs[0] / ours[0]:.1f}×", sizes[1])


def scripts():
    print("\n### Scripts\n")
    print(f"`lifelab -e 1` takes {sorted(lifelab('1')[0] for _ in range(51))[25] * 1000:.1f} ms.")
    loop = lambda body: timed(f"{soup(50, 50)}; let a = []", f"for i in 0..2_000_000 {{ {body} }}")[0] / 2e6 * 1e9
    ours, empty = loop("step(); population()"), loop("a.len(); a.len()")
    print(f"A turn of `step(); population()` on 50×50 takes {ours:.0f} ns, and of two empty native calls {empty:.0f} ns: {empty / ours:.0%} of the speed.")


def tables():
    table("Saving tables", "Format", "Rows", "Time", "Peak memory beyond the rows")

    def measure(count, work):
        """The seconds that `work` takes, and the peak memory of the whole process in bytes."""
        row_code = '#{seed: i, kind: "periodic", settled_at: i % 5000, period: 2, population: i % 200, density: 0.5, rule: "B3/S23"}'
        code = f"let rows = []; for i in 0..{count} {{ rows.push({row_code}) }} let t = timestamp(); {work}; t.elapsed"
        with subprocess.Popen([LIFELAB, "-e", code], stdout=subprocess.PIPE) as process:
            return float(process.stdout.read()), os.wait4(process.pid, 0)[2].ru_maxrss * 1024

    rows_alone = {count: measure(count, "")[1] for count in [100_000, 1_000_000]}
    for extension in ["csv", "json", "md", "html"]:
        for count, baseline in rows_alone.items():
            seconds, peak = measure(count, f'save_table(rows, "table.{extension}")')
            row(extension, f"{count:,}", f"{seconds:.2f} s", f"{max(peak - baseline, 0) / 1e6:.0f} MB")


def window():
    print("\n### The window\n")
    if not os.environ.get("DISPLAY"):
        return print("Not measured: there is no display. Try `xvfb-run -s '-screen 0 1280x900x24'`.")
    seconds = lambda opening: timed(f"{soup(4096, 4096)}; {opening} sleep(0.3)", "step(15_000)")[0]
    closed, opened = map(min, zip(*([seconds(""), seconds("open_window();")] for _ in range(REPEATS))))
    print(f"An open window slows `step(15_000)` on a 4096² torus by {opened / closed - 1:.1%}.")

    def processor_time(seconds):
        process = subprocess.Popen([LIFELAB, "plus", "-e", f"open_window(); sleep({seconds}); close_window()"])
        usage = os.wait4(process.pid, 0)[2]
        return usage.ru_utime + usage.ru_stime

    print(f"An idle window takes {(processor_time(11) - processor_time(1)) / 10:.1%} of a core.")


if __name__ == "__main__":
    sections = {section.__name__: section for section in [bounded, shapes, plane, families, census, search, costs, budget, reading, scripts, tables, window]}
    if unknown := set(sys.argv[1:]) - set(sections):
        sys.exit(f"there is no section {', '.join(unknown)}, only {', '.join(sections)}")
    if "LIFELAB" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or sections:
            sections[name]()
