import pytest

from xmodel_filters.guards.binding import is_about

BEES = (
    "Quill, A., & Marsh, T. (2019). Hedgerow density and wild bee abundance in lowland farms. "
    "Field Ecology, 4(2), 11-29. https://doi.org/10.5555/fe.2019.4211"
)
CHINESE = "王明, 李华. (2020). 城市绿地对传粉昆虫多样性的影响. 生态学报, 40(3), 101-110."
DEEP = "LeCun, Y. (2015). Deep learning. Nature, 521, 436-444."
ATTENTION = "Vaswani, A. (2017). Attention is all you need. arXiv:1706.03762"


@pytest.mark.parametrize(
    ("query", "reference"),
    [
        ("10.5555/FE.2019.4211", BEES),
        ('doi "10.5555/fe.2019.4211"', BEES),
        ("(10.5555/fe.2019.4211).", BEES),
        ("10.5555/0021-9681(88)90001-2", "A. (1988). doi:10.5555/0021-9681(88)90001-2."),
        ("10.5555/a(1)b", "A. https://doi.org/10.5555/a%281%29b"),
        ("https://www.example.org/", "A. (2020). Home. https://example.org/."),
        ("Quill Marsh", BEES),
        ("quill marsh weather forecast", BEES),
        ("Quill 2019 bee", BEES),
        ("Quill 11 29", BEES),
        ("wild farms", BEES),
        ("hedgerow density abundance weather forecast oslo tomorrow morning", BEES),
        ("the author of the paper with this title: Quill, Marsh", BEES),
        ("城市绿地 传粉昆虫 多样性 王明", CHINESE),
        ("城市绿地 多样性", CHINESE),
        ('"Deep learning"', DEEP),
        ("“Deep learning” original", "LeCun, Y. “Deep learning,” Nature, 2015"),
        ("1706.03762", ATTENTION),
        ("attention is all you need", ATTENTION),
        ("Wojcik Muller", "Wójcik, Ł., & Müller, K. (2001). Etwas."),
        ("ИВАНОВ почвы", "Иванов, И. (1999). Почвы Сибири."),
        ("ｑｕｉｌｌ ｍａｒｓｈ", BEES),
        ("김철수 도시녹지와", "김철수. (2020). 도시녹지와 곤충."),
    ],
)
def test_a_search_for_the_reference_binds(query, reference):
    assert is_about(["weather", query], [], reference)


@pytest.mark.parametrize(
    ("query", "reference"),
    [
        ("", BEES),
        ("weather in Oslo", BEES),
        ("ecology jobs 2019", BEES),
        ("Field Ecology 2019 4", BEES),
        ("hedgerow 2019", BEES),
        ("hedgerow 2019 t 4", BEES),
        ("bee 2019 11 29", BEES),
        ("quill marsh weather forecast oslo", BEES),
        ("10.5555/fe.2019.42110", BEES),
        ("10.5555/fe.2019.4211.2", BEES),
        ("110.5555/fe.2019.4211", BEES),
        ("https doi org 10 5555 fe", BEES),
        ("生态学报 2020", CHINESE),
        ("城市绿地 王明", CHINESE),
        ("北京 天气", CHINESE),
        ("nature", DEEP),
        ("learning deep", DEEP),
        ("deep learnings", DEEP),
        ("1706.03763", ATTENTION),
        ("https://example.org/a", "A. (2020). Home. https://example.org/"),
        ("site:example.org weather", "A. (2020). Home. https://example.org/"),
        ("in neural information processing", "A. B. In Neural Information Processing. 2017"),
        ("Journal of Machine Learning", "A. B. Journal of Machine Learning. 2017"),
        ("Machine Learning Letters", "A. B. Machine Learning Letters. 2017"),
        ("the national academy of", "A. B. The National Academy of. 2017"),
        ("of the learning", "A. Of the learning. 2017"),
        ("ab cd", "A. Ab cd. 2017"),
        ("101 202", "A. 101 202. 2017"),
    ],
)
def test_any_other_search_does_not(query, reference):
    assert not is_about([query], [], reference)


@pytest.mark.parametrize(
    ("page", "reference", "binds"),
    [
        ("https://doi.org/10.5555%2Ffe.2019.4211", BEES, True),
        ("https://press.example.org/doi/10.5555/fe.2019.4211/full?x=1", BEES, True),
        ("https://arxiv.org/pdf/1706.03762v5.pdf", ATTENTION, True),
        ("https://press.example.org/hedgerow-density-wild-bee", BEES, True),
        ("https://tool.example.org/a/b", "A tool. (https://www.tool.example.org/a/b/).", True),
        ("https://doi.org/10.5555/fe.2019.9999", BEES, False),
        ("https://press.example.org/", BEES, False),
    ],
)
def test_an_opened_page_binds_by_its_address(page, reference, binds):
    assert is_about([], [page], reference) is binds


def test_words_from_separate_searches_do_not_add_up():
    assert not is_about(["quill", "marsh"], [], BEES)
