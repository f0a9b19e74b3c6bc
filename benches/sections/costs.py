"""What things cost besides stepping: memory, files, scripts and the window."""

import os
import subprocess

from .programs import LIFELAB, REPEATS, best, bgolly, lifelab, peak_memory, soup, timed
from .tables import agree, row, table


def growth():
    table("Costs at ten times the size", "Work", "Size", "Time", "Ten times the size", "Time")
    glider = 'let p = pattern("glider"); '
    for name, size, unit, setup, work in [
        ("30,000 pastes on a random board", 1000, "²", glider + "resize(N, N); randomize(0.5, 1)", "for i in 0..30000 { paste(p, i % 990, i * 7 % 990) }"),
        ("1000 crops of 50² from a random board", 1000, "²", "resize(N, N); randomize(0.5, 1)", "for i in 0..1000 { cropped(i % 900, 20, 50, 50) }"),
        ("`find` of ten gliders on an empty board", 1000, "²", glider + "resize(N, N); for i in 0..10 { paste(p, i * N / 11, i * N / 11) }", "find(p)"),
        ("30,000 toggles between steps, among blocks on the plane", 10000, " blocks", 'set_topology("plane"); for i in 0..N { paste("block", i / 100 * 9, i % 100 * 9) } step(); step()', "for i in 0..30000 { toggle(-9, i % 1000); step() }"),
        ("3000 pastes between steps, among blocks on the plane", 10000, " blocks", 'let p = pattern("block"); set_topology("plane"); for i in 0..N { paste(p, i / 100 * 9, i % 100 * 9) } step(); step()', "for i in 0..3000 { paste(p, -9, i * 9); step() }"),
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
        peak, is_done = peak_memory("--memory", "50M", "-e", code + ";()")
        row(name, f"{peak / 2**20:.0f} MiB", "done" if is_done else "refused")

    scattered = lambda count: peak_memory("-e", f'set_topology("plane"); for i in 0..{count} {{ toggle(i * 7919000, i * i) }}')[0]
    print(f"\nWith no limit, each of those scattered cells takes {(scattered(300_000) - scattered(0)) / 300_000:.0f} bytes.")


def reading():
    table("Reading RLE", "Size", "bgolly", "lifelab", "Ratio", "lifelab's peak memory")
    for side in [3620, 11450]:
        lifelab(f'{soup(side, side)}; set_topology("plane"); save("large.rle")')
        theirs = best(lambda: bgolly("large.rle", 0))
        ours = best(lambda: lifelab('load("large.rle"); population()'))
        agree("large.rle", theirs[1], int(ours[1]))
        peak, _ = peak_memory("-e", 'load("large.rle")')
        sizes = [f"{size / 1e6:.0f} MB" for size in [os.path.getsize("large.rle"), peak]]
        row(sizes[0], f"{theirs[0]:.2f} s", f"{ours[0]:.3f} s", f"{theirs[0] / ours[0]:.1f}×", sizes[1])


def scripts():
    print("\n### Scripts\n")
    print(f"`lifelab -e 1` takes {sorted(lifelab('1')[0] for _ in range(51))[25] * 1000:.1f} ms.")
    loop = lambda body: timed(f"{soup(50, 50)}; let a = []", f"for i in 0..2_000_000 {{ {body} }}")[0] / 2e6 * 1e9
    ours, empty = loop("step(); population()"), loop("a.len(); a.len()")
    print(f"A turn of `step(); population()` on 50×50 takes {ours:.0f} ns, and of two empty native calls {empty:.0f} ns: {empty / ours:.0%} of the speed.")


def par_map():
    table("`par_map` beside `map`", "Sweep", "`map`", "`par_map`", "Ratio", "Processor time, as a share of `map`'s")
    for name, count, work in [
        ("Soups on 50×50, stepped and counted by a loop in rhai", 400, "let b = board(); b.randomize(0.35, seed); let sum = 0; for i in 0..5000 { b.step(); sum += b.population } sum"),
        ("Soups on 50×50, each analyzed", 4000, "let b = board(); b.randomize(0.35, seed); b.analyze().settled_at"),
        ("Arithmetic in rhai alone", 200, "let x = seed; for i in 0..50000 { x = (x * 31 + i) % 1000003 } x"),
    ]:

        def measure(function):
            """The seconds on the clock and on the processors, and the results."""
            before = sum(os.times()[2:4])
            seconds, results = lifelab(f"fn work(seed) {{ {work} }} (0..{count}).{function}(|seed| work(seed))")
            return seconds, sum(os.times()[2:4]) - before, results

        serial, parallel = best(lambda: measure("map")), best(lambda: measure("par_map"))
        agree(name, serial[2], parallel[2])
        row(name, f"{serial[0]:.2f} s", f"{parallel[0]:.2f} s", f"{serial[0] / parallel[0]:.2f}×", f"{parallel[1] / serial[1]:.0%}")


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
    seconds = lambda opening: timed(f"{soup(4096, 4096)}; {opening} sleep(0.3)", "step(15_000)")[0]
    closed, opened = map(min, zip(*([seconds(""), seconds("open_window();")] for _ in range(REPEATS))))
    print(f"An open window slows `step(15_000)` on a 4096² torus by {opened / closed - 1:.1%}.")

    def processor_time(seconds):
        process = subprocess.Popen([LIFELAB, "plus", "-e", f"open_window(); sleep({seconds}); close_window()"])
        usage = os.wait4(process.pid, 0)[2]
        return usage.ru_utime + usage.ru_stime

    print(f"An idle window takes {(processor_time(11) - processor_time(1)) / 10:.1%} of a core.")
