"""An evaluation, laid out for the terminal."""

from typing import Protocol

from rich import box
from rich.console import Console
from rich.table import Column, Table


class Report(Protocol):
    """A skeleton model's or a video model's."""

    @property
    def figures(self) -> dict[str, float]: ...

    def classes(self) -> dict[str, dict[str, int]]: ...


def print_report(report: Report, console: Console) -> None:
    classes = report.classes()
    headings = [key.replace("_", " ") for key in next(iter(classes.values()))]
    table = Table("gesture", *(Column(heading, justify="right") for heading in headings), box=box.SIMPLE_HEAD)
    for name, counts in classes.items():
        table.add_row(name, *map(str, counts.values()))
    figures = Table("measure", Column("value", justify="right"), box=box.SIMPLE_HEAD)
    for name, value in report.figures.items():
        figures.add_row(name.replace("_", " "), f"{value:.4f}")
    console.print(table, figures)
