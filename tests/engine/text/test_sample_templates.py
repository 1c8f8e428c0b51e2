from engine.text.sample_templates import expand


def test_slots_are_filled_in_every_way_but_never_alike():
    slots = {"x": ["cat", "dog"], "y": ["cat", "dog"], "place": [["Peru", "Lima"]]}
    templates = ["{x} sees {y}", "{place[1]} is in {place[0]}", "no slot"]
    expected = ["cat sees dog", "dog sees cat", "Lima is in Peru", "no slot"]
    assert list(expand(templates, slots)) == expected
