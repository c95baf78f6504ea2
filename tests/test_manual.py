import pytest

from tests.manual import PAGES, examples, run_page


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.exists() and examples(page)], ids=lambda page: page.name
)
def test_every_example_on_the_page_runs(sh, page):
    run_page(sh, page)
