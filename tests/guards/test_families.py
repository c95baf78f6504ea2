import pytest

from xmodel_filters.guards.judgments.families import family_name

SPELLINGS = {"anthropic": "anthropic", "opus": "anthropic", "openai": "openai"}
MODELS = {"o-1": "openai", "moonshot": "kimi"}


@pytest.mark.parametrize(
    ("spelling", "family"),
    [
        ("o-1", "openai"),
        ("moon_shot", "kimi"),
        ("acme/opus", "anthropic"),
        ("opus45", "anthropic"),
        ("antropic", "anthropic"),
        ("openweights", "openweights"),
        ("open-llama", "openllama"),
        ("opal", "opal"),
        ("openly", "openly"),
        ("acme-v2", "acme"),
        ("ac_me.3", "acme"),
        *((nobody, None) for nobody in ("unknown-opus", "session-model", "n/a", "1", "")),
    ],
)
def test_every_spelling_of_a_family_gives_its_one_name(spelling, family):
    assert family_name(spelling, (SPELLINGS | MODELS).get, SPELLINGS) == family
