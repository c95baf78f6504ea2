"""Material in ../shared, which is not ours to commit. Tests of it skip, visibly, without it."""

import pytest

from tests.harness import SHARED, parse

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def shared_cases(path):
    """The rows of a JSON-lines file there as parameters."""
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared)]
    rows = parse((SHARED / path).read_text(encoding="utf-8"))
    return [pytest.param(row, id=str(row.get("name") or row.get("file"))) for row in rows]
