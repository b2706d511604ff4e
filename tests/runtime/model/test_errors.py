from kubetypes.runtime.model.errors import suggest


def test_a_hint_ignores_case_and_needs_a_near_name():
    assert suggest("Storgae", ["storage", "size"]) == " (did you mean 'storage'?)"
    assert suggest("other", ["storage", "size"]) == ""


def test_a_slip_at_either_end_is_found_among_many_names():
    known = [f"zone-{number * 7919:x}-{number}" for number in range(5000)]
    for name in known[1000::400]:
        for slip in (f"x{name[1:]}", f"{name}x", name.replace("-", "_", 1)):
            assert suggest(slip, known) == f" (did you mean {name!r}?)"
