from hypothesis import given
from hypothesis import strategies as st

from trainer.karuta import Card, Half, kimariji_in_play
from trainer.karuta.families import relations
from trainer.karuta.tree import sound_tree


def draw(branch):
    sounds = "".join(branch.cards[0].upper.spelled[place] for place in branch.places)
    return f"{sounds}({' '.join(map(draw, branch.branches))})" if branch.branches else sounds


def paths(branches, above=()):
    for branch in branches:
        places = (*above, *branch.places)
        if branch.branches:
            yield from paths(branch.branches, places)
        else:
            yield branch.cards[0], places


def test_the_tree_forks_where_poems_part_and_keeps_learning_order(deck):
    drawn = [draw(family) for family in sound_tree(relations(deck).learning_order)]
    assert drawn[:8] == [*"むすめふさほせ", "う(か ら)"]
    assert "き(みがため(お は) り)" in drawn
    assert "さ(じ ぼらけ(あ う))" in drawn[-1]


@given(st.lists(st.text("あかさ", min_size=1, max_size=4), unique=True))
def test_the_path_to_each_leaf_spells_its_kimariji(openings):
    cards = [Card(n, Half((text,)), Half(("ん",))) for n, text in enumerate(openings)]
    expected = {card: tuple(range(now.length)) for card, now in kimariji_in_play(cards).items()}
    assert dict(paths(sound_tree(cards))) == expected


def test_a_branch_needs_fewer_sounds_as_its_cards_go(deck):
    uka, ura = deck.by_number[74], deck.by_number[65]
    [family] = sound_tree([uka, ura])
    needed = [family.sounds_needed(kimariji_in_play(left)) for left in ([uka, ura], [uka], [])]
    assert needed == [2, 1, 0]
