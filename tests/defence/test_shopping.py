"""The build order, and the tastes by which it varies from game to game."""

from companion.defence.shopping import BuildOrder, Deal, Tastes

PRICES = {f"tower-{number}": 10 + number for number in range(14)}
# The share of the risk that each leaves. All cost 10, so their gains are 0.69, 0.51 and 0.01.
LEAVES = {"best": 0.5, "fair": 0.6, "poor": 0.99}


def order():
    def deals(owned):
        return [Deal(10, tuple(sorted((*owned, key))), key) for key in LEAVES]

    def risk(owned):
        left = 1
        for key in owned:
            left *= LEAVES[key]
        return left

    return BuildOrder(deals, risk, patience=40)


def test_everything_on_sale_is_wanted_in_some_game_and_little_in_any_one():
    tastes = Tastes(PRICES)
    wanted = [tastes.wanted(seed, ["tower-0"] * 9) for seed in range(60)]
    assert set().union(*wanted) == PRICES.keys() - {"tower-0"}
    assert max(map(len, wanted)) == 2


def test_nothing_is_wanted_before_a_defence_stands():
    assert not any(Tastes(PRICES).wanted(seed, []) for seed in range(60))


def test_a_favourite_comes_first_if_it_is_a_fair_bargain():
    assert order().next_step(()).profile == "best"
    assert order().next_step((), frozenset({"fair"})).profile == "fair"
    assert order().next_step((), frozenset({"poor"})).profile == "best"
