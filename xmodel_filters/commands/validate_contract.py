import click

from ..command import command


@command("validate-contract", "read-refs paper.bib | validate-contract reference")
@click.argument("name", required=False)
@click.option("--show", is_flag=True, help="Print the contract's JSON Schema instead.")
def main(name: str | None, show: bool) -> None:
    """Check each record against the contract NAME, or that of the filter NAME's output.

    A record that meets it passes unchanged. One that does not gains an error, and the exit code
    is 1. With no NAME, list the contracts.
    """
    import orjson

    from .. import schemas
    from ..guards.failure import InvalidInput
    from ..stages import STAGES
    from ..stream import Stream

    if name is None:
        click.echo("\n".join(schemas.names()))
        return
    contract = STAGES[name].contract if name in STAGES else name
    if contract not in schemas.names():
        raise click.UsageError(f"NAME must be a filter or one of {', '.join(schemas.names())}")
    if show:
        click.echo(orjson.dumps(schemas.load(contract), option=orjson.OPT_INDENT_2))
        return
    stream = Stream("validate-contract")
    for record in stream.records(admit=False):
        if "unreadable" not in record and (problem := schemas.violation(contract, record)):
            stream.fail(record, InvalidInput("invalid_record", f"not {contract}: {problem}"))
        stream.write(record)
    stream.finish()
