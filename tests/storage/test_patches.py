from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from companion.storage.patches import backward, diff, forward

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(0, 2) | keys,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(keys, inner),
)
documents = st.dictionaries(keys, values)


@given(documents, documents)
def test_a_patch_goes_both_ways_and_changes_nothing_in_place(old, new):
    copies = deepcopy((old, new))
    patch = diff(old, new)
    assert (forward(old, patch), backward(new, patch)) == (new, old)
    assert (old, new) == copies
    assert bool(patch) == (old != new)
