import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.english.lemmas import lemma_of

LEMMAS = {
    ("VERB", "VBD"): "hoped:hope hopped:hop tried:try went:go lay:lie saw:see agreed:agree spake:speak blorfed:blorf",
    ("VERB", "VBG"): "singing:sing dying:die making:make walkin:walk re-entering:re-enter vlogging:vlog",
    ("VERB", "VBZ"): "goes:go tries:try uses:use hath:have loveth:love 's:be",
    ("VERB", "VB"): "lay:lay saw:saw found:found",
    ("AUX", "MD"): "ca:can 'll:will Wilt:will",
    ("NOUN", "NNS"): "wives:wife boxes:box houses:house ladies:lady movies:movie footmen:footman people:person",
    ("NOUN", "NN"): "Glass:glass MILL:mill WebAssembly:WebAssembly",
    ("PROPN", "NNP"): "Holmes:Holmes",
    ("ADJ", "JJ"): "French:French Poor:poor",
    ("ADJ", "JJR"): "happier:happy bigger:big larger:large better:good",
    ("PRON", "PRP"): "me:I Him:he her:she thee:thou",
    ("PRON", "PRP$"): "her:her",
    ("PART", "RB"): "n't:not",
}


@pytest.mark.parametrize("tags", LEMMAS, ids="-".join)
def test_lemmas(tags):
    expected = dict(pair.split(":") for pair in LEMMAS[tags].split())
    assert {form: lemma_of(form, *tags) for form in expected} == expected


@given(st.text("adegins'-É1", min_size=1, max_size=6), st.sampled_from([*LEMMAS, ("PROPN", "NNPS")]))
def test_any_word_has_a_lemma(form, tags):
    assert lemma_of(form, *tags)
