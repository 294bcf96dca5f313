"""The benchmarks page, from the result file that `make bench` writes."""

import json
from importlib import resources
from statistics import geometric_mean
from typing import Any

from emdocs.site.macros.doctests import grid
from emdocs.site.page import Page, macro, quoted


def _results() -> Any:
    return json.loads(resources.files("emdocs.site").joinpath("benchmarks.json").read_bytes())


def _short(x: float) -> str:
    """Show two or three digits: timings have no more."""
    return f"{x:.0f}" if round(x, 1) >= 10 else f"{x:#.2g}"


def _ratio(row: Any, against: str | None) -> float | None:
    times = [t for name, t in row["peers"].items() if t and against in (None, name)]
    return min(times) / row["emdocs"] if times else None


def _columns(page: Page, rows: list[Any], unit: float, against: str | None) -> dict[str, list[str]]:
    def time(t: float | None) -> str:
        return page.translate("not installed") if t is None else _short(t * unit)

    def verdict(row: Any) -> str:
        ratio = _ratio(row, against)
        return "-" if ratio is None else "▼\N{NO-BREAK SPACE}" * (ratio < 1) + _short(ratio)

    labels = [row.get("label") or "-" for row in rows]
    columns = (
        {page.translate("Case"): list(map(page.translate, labels))} if len(set(labels)) > 1 else {}
    )
    for j, name in enumerate(["$n$", "$d$", "$K$"]):
        columns[name] = [str(row["size"][j] or "-") for row in rows]
    names = list(dict.fromkeys(name for row in rows for name in row["peers"]))
    if names:
        columns[page.translate("Ratio")] = list(map(verdict, rows))
    columns["emdocs"] = [time(row["emdocs"]) for row in rows]
    if all(list(row["peers"]) == names for row in rows):
        for name in names:
            title = page.translate(name) if name in ("careful", "default") else name
            columns[title] = [time(row["peers"][name]) for row in rows]
    else:  # Each row has a peer of its own, or none.
        peers = [[f"{time(t)} ({name})" for name, t in row["peers"].items()] for row in rows]
        columns[page.translate("Peer")] = [" ".join(texts) or "-" for texts in peers]
    if "ahead" in rows[0]:
        columns[r"$\Delta\ell$"] = [f"{min(row['ahead'].values()):.2f}" for row in rows]
    if not all(row.get("agree", True) for row in rows):
        columns[page.translate("Check")] = ["✓" if row.get("agree", True) else "✗" for row in rows]
    return columns


@macro
def benchmark(page: Page, name: str, unit: float = 1, against: str | None = None) -> str:
    """Return a table, times `unit`. Its ratio is to the peer `against`, or to the fastest."""
    columns = _columns(page, _results()["tables"][name], unit, against)
    return grid(page, list(columns), zip(*columns.values(), strict=True))


@macro
def typical_ratio(page: Page, name: str, against: str | None = None) -> str:
    """Return the geometric mean of a table's ratios."""
    ratios = [_ratio(row, against) for row in _results()["tables"][name]]
    return quoted(_short(geometric_mean(filter(None, ratios))))


@macro
def machine(page: Page) -> str:
    """Return the date, the hardware and the versions, as code: they are names, not numbers."""
    facts = _results()["machine"]
    software = [f"`{name} {version}`" for name, version in facts["software"].items() if version]
    return " · ".join(
        [f"`{facts['date']}`", f"`{facts['cores']} × {facts['processor']}`", *software]
    )
