"""A repository at each step of a campaign. Each is made once, and every test gets a copy."""

import pytest

from tests.bakeoff.campaigns import Repo
from tests.harness import Shell


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    empty = Repo(Shell(tmp_path_factory.mktemp("empty")))
    sealed = empty.copied(tmp_path_factory.mktemp("sealed"))
    sealed.seal()
    revealed = sealed.copied(tmp_path_factory.mktemp("revealed"))
    revealed.reveal()
    return {"empty": empty, "sealed": sealed, "revealed": revealed}


@pytest.fixture
def repo(originals, tmp_path):
    return originals["empty"].copied(tmp_path)


@pytest.fixture
def sealed(originals, tmp_path):
    return originals["sealed"].copied(tmp_path)


@pytest.fixture
def revealed(originals, tmp_path):
    return originals["revealed"].copied(tmp_path)
