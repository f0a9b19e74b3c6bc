"""Finding lifelab and its peers, and running them."""

import importlib.util
import json
import os
import pathlib
import platform
import re
import shutil
import subprocess
import sys
import time


def program(variable, name):
    """The absolute path of what the variable names, or else of that program; None if there is none."""
    path = shutil.which(os.environ.get(variable, name))
    return path and os.path.abspath(path)


ROOT = pathlib.Path(__file__).resolve().parents[2]
LIFELAB = os.path.abspath(os.environ.get("LIFELAB", ROOT / "target/release/lifelab"))
GOLLY_PATTERNS = pathlib.Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns")).resolve()
GOLLY_RULES = pathlib.Path(os.environ.get("GOLLY_RULES", GOLLY_PATTERNS.parent / "Rules")).resolve()
BGOLLY = program("BGOLLY", "bgolly")
RLIFESRC = program("RLIFESRC", "rlifesrc")
QFIND = program("QFIND", "qfind")
NTZFIND = program("NTZFIND", "ntzfind")
APGSEARCH = program("APGSEARCH", "apgluxe")
CATFORCE = program("CATFORCE", "CatForce")
LIGHTCONE = program("LIGHTCONE", "LightCone")
GOL_ENGINES = program("GOL_ENGINES", "gol_engines_cli")
GIANTS = pathlib.Path(os.environ.get("GIANTS", "very_large_patterns")).resolve()
HAS_LIFELIB = importlib.util.find_spec("lifelib") is not None

# Whether each is there, and what to do if it is not.
PEERS = {
    "bgolly": (BGOLLY, "BGOLLY gives its path."),
    "Golly's patterns": (GOLLY_PATTERNS.is_dir(), "GOLLY_PATTERNS gives their folder."),
    "lifelib": (HAS_LIFELIB, "This Python needs the package python-lifelib; until then its columns are empty."),
    "gol_engines": (GOL_ENGINES, "GOL_ENGINES gives the path of gol_engines_cli."),
    "the giants": (GIANTS.is_dir(), "GIANTS gives the folder very_large_patterns of gol_engines."),
    "apgsearch": (APGSEARCH, "APGSEARCH gives the path of an apgluxe for b3s23 and C1."),
    "rlifesrc": (RLIFESRC, "RLIFESRC gives its path."),
    "qfind": (QFIND, "QFIND gives its path."),
    "ntzfind": (NTZFIND, "NTZFIND gives its path."),
    "CatForce": (CATFORCE, "CATFORCE gives its path, beside its folder of examples."),
    "LightCone": (LIGHTCONE, "LIGHTCONE gives its path; until then its columns are empty."),
    "a display": (os.environ.get("DISPLAY"), "Try xvfb-run -s '-screen 0 1280x900x24'."),
}

CPU_INFO = pathlib.Path("/proc/cpuinfo")
CPU = CPU_INFO.read_text() if CPU_INFO.exists() else ""

# Values of LIFELAB_SIMD, with their headings. The one that most users have comes first.
BACKENDS = {"neon": "NEON"} if platform.machine() in ["aarch64", "arm64"] else {"avx2": "AVX2"}
BACKENDS |= {"avx512": "AVX-512"} if "avx512bw" in CPU else {}

REPEATS = 3

# Work that takes this many seconds is timed well enough by one run.
LONG_ENOUGH = 5


def processor():
    name = re.search(r"^model name\s*: (.*)", CPU, re.M)
    return name[1] if name else platform.machine()


def run(command, timeout=None, status=0, **environment):
    """Returns the seconds that a command takes, and its output."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, env=os.environ | environment)
    if done.returncode != status:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return time.perf_counter() - started, done.stdout


def best(measure):
    """The least of a few results, each of which starts with its seconds."""
    first = measure()
    return first if first[0] > LONG_ENOUGH else min(first, *(measure() for _ in range(REPEATS - 1)))


def lifelab(code, *options, **environment):
    return run([LIFELAB, *options, "-e", code], **environment)


def timed(setup, work, *options, **environment):
    """The best time that `work` takes inside lifelab, and the population after it."""
    code = f"{setup}; let t = timestamp(); {work}; [t.elapsed, population()]"
    return best(lambda: json.loads(lifelab(code, *options, **environment)[1]))


def peak_memory(*arguments):
    """Runs lifelab, and returns the most bytes that it has held, and whether it succeeded."""
    process = subprocess.Popen([LIFELAB, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss * 1024, status == 0


def soup(rows, cols, topology="torus", rule="B3/S23", seed=1):
    return f'resize({rows}, {cols}); set_topology("{topology}"); set_rule("{rule}"); randomize(0.5, {seed})'


def bgolly(path, generations, algorithm="QuickLife", timeout=None, options=()):
    """Seconds for the whole command, and the final population."""
    # On a bounded grid the step size changes only how often it reports.
    command = [BGOLLY, *options, "-a", algorithm, "-M", "8000", "-m", str(generations), "-i", str(max(generations, 1)), str(path)]
    seconds, output = run(command, timeout)
    return seconds, int(re.findall(r"^[\d,]+: ([\d,]+)$", output, re.M)[-1].replace(",", ""))


def golly_pattern(name):
    """Releases of Golly differ in which of their patterns are gzipped."""
    return next(GOLLY_PATTERNS.rglob(name.removesuffix(".gz") + "*"))
