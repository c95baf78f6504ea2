import click

from ..command import command


@command("guard-findings", "call-peer --consent codex < prompts.jsonl | guard-findings")
@click.option(
    "--publish",
    "run_dir",
    type=click.Path(file_okay=False),
    help="Also write each review, whole or not at all, to LENS-PROVIDER.json here.",
)
def main(run_dir: str | None) -> None:
    """Turn each `response` into a valid reviewer return, named LENS-PROVIDER.

    Malformed findings are counted, no finding stays `safe_auto`, and one with no quotation from
    the document gets `quoted: false`.
    """
    from ..command import as_failure
    from ..review.guard import guard
    from ..review.results import publish_return
    from ..stream import Stream, is_live
    from ..terminal import say_error

    stream = Stream("guard-findings")
    for record in stream.records():
        if is_live(record) and is_live(stream.apply(guard, record)) and run_dir:
            try:
                publish_return(run_dir, record)
            except OSError as error:
                # The review was paid for, so it goes on down the pipe.
                say_error("io_error", as_failure(error).message)
                stream.invalid = True
        stream.write(record)
    stream.finish()
