from typing import Any

import click

from ..calls import options
from ..command import command


@command(
    "call-registry",
    "read-refs paper.bib | call-registry --consent registries --mailto me@example.org",
)
@options.consent
@click.option(
    "--mailto", metavar="ADDRESS", help="Your address, for Crossref's faster polite pool."
)
@click.option("--base-url", metavar="URL", help="One loopback root that stands for every service.")
@click.option("--jobs", type=click.IntRange(1, 512), default=32, help="References at once.")
@options.timeout(120)
@click.option(
    "--cache-days",
    type=click.FloatRange(0, 3650),
    default=7,
    metavar="DAYS",
    help="How long a found record is kept; 0 turns the cache off.",
)
@options.allow_secrets
@click.option("--dry-run", is_flag=True, help="Print what could be sent, and send nothing.")
def main(**flags: Any) -> None:
    """Look each reference up, for free, and add the `candidates` that match-record judges.

    It asks Crossref, DataCite, arXiv, doi.org and, if OPENALEX_API_KEY is set, OpenAlex. Only the
    reference is sent, never a citing sentence. A failure is noted in `lookups`, and is no `error`.
    """
    from ..registry.runner import run
    from ..registry.services import Options

    run(Options(**flags))
