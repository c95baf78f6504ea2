import click

from ..command import EXIT_NOT_CLEAN, command

FORMATS = ["markdown", "json", "html", "github", "table"]


@command(
    "render-report", "compare-enums < records.jsonl | render-report --strict --save report.html"
)
@click.option("--format", "form", type=click.Choice(FORMATS), help="[default: table or markdown]")
@click.option("--strict", is_flag=True, help="Exit 3 unless the result is clean.")
@click.option("--note", "notes", multiple=True, metavar="TEXT", help="Add a note. Repeatable.")
@click.option(
    "--save",
    multiple=True,
    type=click.Path(dir_okay=False),
    help="Also write it to this .md, .json or .html file. Repeatable.",
)
def main(form: str | None, strict: bool, notes: tuple[str, ...], save: tuple[str, ...]) -> None:
    """End a stream with its report: a table at a terminal, and Markdown elsewhere.

    It opens with the state (problems found, not run, incomplete or clean) and the coverage.
    """
    import sys
    from contextlib import suppress

    from ..files import publish
    from ..report.model import CLEAN
    from ..report.render import format_of, render, report_on
    from ..stream import Stream

    usual = "table" if sys.stdout.isatty() else "markdown"
    saved = {path: format_of(path) for path in save}
    stream = Stream("render-report")
    report = report_on(stream.records(), notes)
    try:
        for path, saved_form in saved.items():
            publish(path, render(report, saved_form))
    finally:
        with suppress(BrokenPipeError):
            sys.stdout.buffer.write(render(report, form or usual))
    stream.finish(EXIT_NOT_CLEAN if strict and report.state != CLEAN else 0)
