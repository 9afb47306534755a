"""Prints the tables, and draws the curve, for the comparison of searches in searches.py."""

import math
import statistics
from pathlib import Path

SOLVER = "tilefall.solve"  # the name of the search that the others are compared with
MIN_VALUES = 5  # for a confidence interval

Results = dict[tuple[str, float], list[float]]  # for a search and its seconds, each board's value
Published = dict[str, list[float]]  # for another program, each board's value


def mean_with_interval(values: list[float], sign: str = "") -> str:
    """The mean and its 95% confidence interval. With sign="+", a positive mean gets a plus."""
    mean = statistics.mean(values)
    if len(values) < MIN_VALUES:
        return f"{mean:{sign},.1f}"
    # This series for Student's t is right within 0.3% from MIN_VALUES on.
    freedom = len(values) - 1
    t = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    margin = t * statistics.stdev(values) / len(values) ** 0.5
    digits = 0 if margin >= 10 else 1
    return f"{mean:{sign},.{digits}f} ± {margin:,.{digits}f}"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """In Markdown, with all columns but the first aligned right."""
    alignment = ["---"] + ["---:"] * (len(header) - 1)
    for row in header, alignment, *rows:
        print("|", " | ".join(row), "|")


def print_means(results: Results, taken: dict[tuple[str, float], float], measure: str) -> None:
    """A row for each search and time. `taken` has the seconds that a board really took."""
    rows = []
    for (name, seconds), values in results.items():
        against_solver = ""
        if name != SOLVER:
            gains = [a - b for a, b in zip(values, results[SOLVER, seconds], strict=True)]
            against_solver = mean_with_interval(gains, "+")
        rows.append(
            [
                f"{name}, {seconds:g} s",
                f"{taken[name, seconds]:.2f}",
                mean_with_interval(values),
                against_solver,
                f"{sum(values):,.0f}",
            ]
        )
    print_table(["search", "seconds taken", measure, "against the solver", "total"], rows)


def print_boards(names: list[str], results: Results, published: Published) -> None:
    """A row for each board, and a column for each search and time, and each published program."""
    columns = {f"{name}, {seconds:g} s": values for (name, seconds), values in results.items()}
    columns |= published
    rows = [
        [name, *(f"{value:.0f}" for value in values)]
        for name, *values in zip(names, *columns.values(), strict=True)
    ]
    totals = ["**total**", *(f"**{sum(values):,.0f}**" for values in columns.values())]
    print_table(["board", *columns], [*rows, totals])


def plot(results: Results, published: Published, measure: str, threads: int, path: Path) -> None:
    """Each search's total against its time, over a dashed line for each published total."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "font.size": 10})
    figure, axes = pyplot.subplots(figsize=(7.5, 4.5), layout="constrained")
    times = sorted({seconds for _, seconds in results})

    middle = statistics.median(map(sum, results.values()))
    previous_total = -math.inf
    for total, name in sorted((sum(values), name) for name, values in published.items()):
        axes.axhline(total, color="0.65", linewidth=0.8, linestyle="--")
        # The curves rise, so a low line has room for a label on the right, a high one on the left.
        x, side = (times[-1], "right") if total < middle else (times[0], "left")
        is_crowded = total - previous_total < 0.004 * abs(total)
        lift = 12 if is_crowded else 3
        style = {"textcoords": "offset points", "ha": side, "color": "0.35", "size": 8}
        axes.annotate(f"{name}: {total:,.0f}", (x, total), (0, lift), **style)
        previous_total = total

    for search in dict.fromkeys(name for name, _ in results):
        totals = [sum(results[search, seconds]) for seconds in times]
        (curve,) = axes.plot(times, totals, "o-", label=search)
        style = {"textcoords": "offset points", "color": curve.get_color()}
        for seconds, total in zip(times, totals, strict=True):
            axes.annotate(f"{total:,.0f}", (seconds, total), (4, -13), **style)

    axes.set_xscale("log")
    axes.set_xticks(times, [f"{time:g}" for time in times])
    axes.minorticks_off()
    axes.margins(0.1)
    axes.set_xlabel(f"seconds a board; the solver has threads={threads}")
    axes.set_ylabel(f"total {measure}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    # Without a date, the same results give the same file.
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
