import pytest
from hypothesis import given
from hypothesis import strategies as st

from xmodel_filters.guards.judgments.masking import EMAIL, mask


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ask a.o'neil+x@lab.example.org.", "Ask [email]."),
        ("<mailto:jörg@uni-köln.de>, b@c.io", "<mailto:[email]>, [email]"),
        ("By {ann, bo}@example.edu", "By [email]"),
        (r"ada\_q@example.org", "[email]"),
        ("请联系li@example.cn获取", "请联系[email]获取"),
        ("邮箱：张三@例子.中国。", "邮箱：[email]。"),
        ("mAP@0.5, pkg@1.2.10, @smith.2020 and [@doe.ab]", None),
    ],
)
def test_addresses_are_masked(text, masked):
    assert mask(text, ()) == (masked or text, [EMAIL] * (masked or "").count("[email]"))
    assert mask(text, (), emails=False) == (text, [])


@pytest.mark.parametrize(
    ("text", "terms", "masked"),
    [
        ("ADA\n  quill, Ada~Quill", ["Ada Quill"], "[redacted 1], [redacted 1]"),
        ("Li's linear Ali, Li2019", ["Li"], "[redacted 1]'s linear Ali, [redacted 1]2019"),
        ("Quills and Anna, Annals", ["Quill", "Anna"], "[redacted 1]s and [redacted 2], Annals"),
        ("由张三完成", ["张三"], "由[redacted 1]完成"),
        ("İ Jose\u0301 O’Neil", ["José O'Neil"], "İ [redacted 1]"),
        ("ΟΔΥΣΣΕΑΣ", ["Οδυσσεας"], "[redacted 1]"),
        ("Νίκος x ΝΊΚΟΣx", ["Νίκος"], "[redacted 1] x [redacted 1]x"),
        ("Ali", ["Li"], "Ali"),
        ("(lab.example/x/y?k=1) z", ["lab.example/x"], "([redacted 1]) z"),
        ("Ada Quill Lab", ["Ada Quill", "Quill Lab", "Ada"], "[redacted 3]"),
        ("ada@quill.org", ["quill"], "[email]"),
        ("a.c abc", ["a.c", " "], "[redacted 1] abc"),
        ("张三张三", ["张三"], "[redacted 1][redacted 1]"),
    ],
)
def test_terms_are_masked_however_they_are_set(text, terms, masked):
    assert mask(text, terms)[0] == masked


@given(st.text(), st.text(), st.text("xyz", min_size=5))
def test_no_term_or_address_is_left(before, after, term):
    masked, found = mask(f"{before}{term.upper()}{after} ada@example.org", [term])
    assert term not in masked.lower()
    assert "example.org" not in masked
    assert set(found) == {term, EMAIL}
