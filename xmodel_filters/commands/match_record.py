from ..command import command


@command("match-record", "read-refs paper.bib | call-registry --consent registries | match-record")
def main() -> None:
    """Compare each reference with its `candidates`, and add `registry`. Nothing is sent.

    Its status is MATCH, MISMATCH (with each field that differs), RETRACTED, NO_RECORD (the
    registries lack it, which is true of many real works) or NOT_CHECKED.
    """
    from ..stream import run

    def match(record: dict[str, object]) -> dict[str, object]:
        from ..guards.matching.status import registry_status

        return {"registry": registry_status(record)}

    run("match-record", match)
