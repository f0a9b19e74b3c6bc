"""Printing results as Markdown."""

import sys


def agree(what, *populations):
    if len(set(populations)) != 1:
        sys.exit(f"the populations differ for {what}: {populations}")


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def seconds(time):
    return "" if time is None else f"{time:.3f} s" if time < 1 else f"{time:.2f} s"


def ratio(times):
    return f"{times:.2f}×" if times < 2 else f"{times:.1f}×" if times < 20 else f"{times:.0f}×"
