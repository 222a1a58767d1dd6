"""Write a suite's stored results as a Markdown page."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.chart import write_chart
from harness.results import Timing, fastest, format_ratio, ratio
from harness.suite import Role, Suite, Workload
from harness.timing import format_seconds


def markdown_table(rows: Sequence[dict[str, Any]]) -> str:
    """A table with a column for each heading that has a filled cell."""
    headings = list(dict.fromkeys(heading for row in rows for heading, cell in row.items() if cell != ""))
    lines = [headings, ["---"] * len(headings), *([row.get(key, "") for key in headings] for row in rows)]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def write_page(path: Path, suite: Suite, stored: dict[str, Any]) -> None:
    """Write the page and its chart from `{workload's or table's name: record}`."""
    timed = [
        (workload, [Timing(**fields) for fields in stored[workload.name]["timings"]])
        for workload in suite.workloads
        if workload.name in stored
    ]
    parts = [f"# {suite.title}", suite.text.strip()]
    if compared := [(workload, timings) for workload, timings in timed if ratio(timings, Role.OURS)]:
        write_chart(path.with_suffix(".svg"), compared)
        parts += [
            "## Against the fastest peer",
            f"![Times faster than the fastest peer, for each workload]({path.stem}.svg)",
            markdown_table([_summary_row(*each) for each in compared]),
        ]
    if timed:
        parts += [
            "## Every contender",
            "The last column is the largest difference between any answer and raphson's.",
            markdown_table(_detail_rows(timed)),
        ]
    for table in suite.tables:
        if table.name in stored:
            parts += [f"## {table.name}", table.text.strip(), markdown_table(stored[table.name]["rows"])]
    parts += [
        "## Command, hardware and versions",
        f"`python bench/run.py {path.stem}` writes this page, by the common [method](README.md).",
        *_environments(stored),
    ]
    path.write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


def _summary_row(workload: Workload, timings: list[Timing]) -> dict[str, str]:
    peer = fastest(timings, Role.PEER)
    return {
        "workload": workload.name,
        "raphson": _cell(fastest(timings, Role.OURS)),
        "fastest peer": f"{peer.name}, {_cell(peer)}",
        "ratio": format_ratio(ratio(timings, Role.OURS), workload.target),
        "ratio on one thread": format_ratio(ratio(timings, Role.ONE_THREAD), workload.one_thread_target),
    }


def _detail_rows(timed: list[tuple[Workload, list[Timing]]]) -> list[dict[str, str]]:
    names = dict.fromkeys(timing.name for _, timings in timed for timing in timings)
    return [
        {"workload": workload.name}
        | dict.fromkeys(names, "n/a")
        | {timing.name: _cell(timing) for timing in timings}
        | {"difference": f"{max(timing.difference for timing in timings):.0e}"}
        for workload, timings in timed
    ]


def _cell(timing: Timing) -> str:
    return format_seconds(timing.seconds) + ("" if timing.agrees else " (**disagrees**)")


def _environments(stored: dict[str, Any]) -> list[str]:
    """One paragraph for each environment, which names its rows if there are several environments."""
    names: dict[str, list[str]] = {}
    for name, record in stored.items():
        names.setdefault(record["environment"], []).append(name)
    if len(names) == 1:
        return list(names)
    return [f"{environment} Used for: {'; '.join(rows)}." for environment, rows in names.items()]
