"""Cutting free text into fields, and reading one name against another."""

import pytest

from tests.registry.sample import TITLE, WORK
from xmodel_filters.guards.matching import names, reading, titles
from xmodel_filters.guards.matching.prose import Prose
from xmodel_filters.guards.matching.work import Name


@pytest.mark.parametrize(
    ("text", "authors", "title"),
    [
        (f"Moss A, Wu L {TITLE}. JSR.", "Moss A, Wu L", TITLE),
        (f"Moss A et al {TITLE}. JSR.", "Moss A et al", TITLE),
        (f"Moss A 2019 {TITLE}. JSR.", "Moss A", TITLE),
        (f"Moss A – {TITLE} – J Syst Res", "Moss A –", TITLE),
        (f"Moss A. {TITLE}", "Moss A.", TITLE),
        (f"Storage Team {TITLE}. JSR.", "Storage Team", TITLE),
        (f"Moss A. X {TITLE}. JSR.", "Moss A.", f"X {TITLE}"),
        (f"Moss A. Again: {TITLE}. JSR.", "Moss A.", f"Again: {TITLE}"),
        (f"Moss A. {TITLE}, Part Two. J Syst Res.", "Moss A.", f"{TITLE}, Part Two"),
        ("Stone I, Reed B. Tides Of Lakes. Nature.", "Stone I, Reed B.", "Tides Of Lakes"),
        ("Ivy Stone and Bo Reed. Small tides. Nature.", "Ivy Stone and Bo Reed.", "Small tides"),
        ("Stone, I. (2019). Tides. Nature.", "Stone, I.", "Tides"),
        ('I. Stone, "Tides," Nature, 2019.', "I. Stone", "Tides"),
        ("Moss ABC. Small tides. Nature.", "Moss ABC.", "Small tides"),
        ("A. Moss, I. Stone, J. Syst. Res. 12, 101", "A. Moss, I. Stone", ""),
        ("A. Moss, Nat. Phys. 12, 101", "A. Moss", ""),
    ],
)
def test_every_word_before_the_venue_is_an_author_or_in_the_title(text, authors, title):
    cited = reading.of_text(Prose(text), WORK, titles.of_record(WORK))
    assert (cited.authors, cited.title) == (authors, title)


def test_fields_are_read_under_each_of_their_names():
    cited = reading.of_fields({"title": "A", "subtitle": "b", "page-first": 7, "year": "2019"}, "")
    assert cited == reading.Cited("A: b", "", {2019}, "", "pp. 7", False, True)


@pytest.mark.parametrize(
    ("cited", "given", "family", "agree"),
    [
        ("A. Moss", "", "Moss, Ada", True),
        ("E. Moss", "", "Moss, Ada", False),
        ("A. Moss", "", "Ada Moss, Jr.", True),
        ("A. Moss", "", "Ada Moss Jr.", True),
        ("Moss, A. B.", "", "Moss A.B.", True),
        ("Moss, E.", "", "Moss AB", False),
        ("A. Moss", "", "ADA MOSS", True),
        ("Ada", "Ada", "Moss", False),
        ("Lopez Moss, Ada", "Ada Lopez", "Moss", True),
        ("Lopez Moss, Eve", "Ada Lopez", "Moss", False),
        ("Vandenberg J", "Jan", "van den Berg", True),
        ("Berg, J.", "Jan", "van den Berg", True),
        ("J. van Berg", "Jan", "Berg", True),
        ("T. Le", "Thu", "Le", True),
        ("Ada Bea Cy Moss", "Ada", "Moss", True),
        ("Ada Bea Cy Di Moss", "Ada", "Moss", False),
        ("Ada Moss", "A.", "Moss", True),
        ("W. Moss", "Bill", "Moss", True),
        ("Bill Moss", "W.", "Moss", True),
        ("William Moss", "Bill", "Moss", True),
        ("Yurii Moss", "Yuriy", "Moss", True),
        ("Stefan Moss", "Stephen", "Moss", True),
        ("Karin Moss", "Marin", "Moss", False),
        ("Maria Moss", "Marta", "Moss", False),
        ("Jun Wu", "Jin", "Wu", False),
        ("Hui Wu", "Bo Hui", "Wu", True),
        ("Lake Team", "", "Storage Team", None),
        ("Ada Moss", "", "Storage Team", None),
        ("Storage Team", "Ada", "Moss", None),
        ("", "Ada", "Moss", None),
    ],
)
def test_one_name_against_another(cited, given, family, agree):
    assert names.compare(cited, [Name(given, family)]).agree is agree
