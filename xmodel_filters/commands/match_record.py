from ..command import command


@command("match-record", "read-refs paper.bib | call-registry --consent registries | match-record")
def main() -> None:
    """Compare each reference with its `candidates`, and add `registry`. Nothing is sent.

    Its status is MATCH, MISMATCH (with each field that differs), RETRACTED, NO_RECORD (the
    registries lack it, which is true of many real works) or NOT_CHECKED.
    """
    from ..guards.matching.status import registry_status
    from ..registry.pasted import with_fields
    from ..stream import run

    run("match-record", lambda record: {"registry": registry_status(with_fields(record))})
