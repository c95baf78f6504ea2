from typing import Any

import click

from ..command import command


@command("build-prompt", """echo '{"reference_text": "Quill, A. (2019). Bees."}' | build-prompt""")
@click.option(
    "--brief-dir",
    type=click.Path(exists=True, file_okay=False),
    help="Document reviews: take each lens's brief from LENS.md here.",
)
@click.option("--redact", multiple=True, metavar="TERM", help="Judgments: mask this. Repeatable.")
@click.option("--send-author-claim", is_flag=True, help="Re-review: show the judge the claim.")
def main(**flags: Any) -> None:
    """Add the `prompt` for each record's `kind`, from that kind's own fields and no others.

    The default kind is `citation`. Records that failed or were not selected pass through.
    """
    from ..prompting import build_prompts
    from ..subjects import PromptOptions

    build_prompts(PromptOptions(**flags))
