import click

from ..command import command


@command("normalize-compat", "printf 'Verdict: NOT_FOUND' | normalize-compat --raw")
@click.option("--raw", is_flag=True, help="Read the model's text; print status, provider, context.")
def main(raw: bool) -> None:
    """Add the `status` of an answer from a provider that cannot search.

    NOT_FOUND and MISMATCH pass. Everything else, VERIFIED included, is NOT_SEARCHED.
    """
    if not raw:
        from ..citations.guard import guard_compatible
        from ..stream import run

        run("normalize-compat", guard_compatible)

    import json

    from ..files import read_bytes
    from ..guards.answer import without_thoughts
    from ..guards.grounding import COMPATIBLE, normalize

    text = read_bytes("-").decode(errors="replace")
    status = normalize(without_thoughts(text))["status"]
    click.echo(json.dumps({"status": status, "provider": COMPATIBLE, "context": text}))
