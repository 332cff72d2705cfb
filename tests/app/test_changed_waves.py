"""What the wave roller says of a wave whose creeps have changed since it was rolled."""

import pytest

from companion.games.four_phase.content.scenario import Pack as FourPhasePack
from companion.games.point_buy.content.scenario import Pack
from tests.support.forms import at, restarted, shown, taps


def rats(**fields):
    return Pack(name="Box", creeps={"rat": {"name": "Rat", **fields}})


def reasons(ui):
    return [words for words in shown(ui) if ", so the wave" in words or words.startswith("With ")]


async def rolled(pack, roller):
    """Open the roller, on power 3, at its home or its workshop address."""
    ui = await at("/")
    key = await ui.device.data_folder.library.save(pack)
    if roller == "home":
        await ui.browse_to("/roll")
    else:
        await ui.browse_to(f"/workshop/{key}/roll")
    return ui, key


async def changed_to(pack, ui, key):
    await ui.device.data_folder.library.save(pack, key)
    return await restarted(ui)


@pytest.mark.parametrize("roller", ["home", "workshop"])
@pytest.mark.parametrize(
    ("before", "after", "total"),
    [
        (rats(), rats(stated_value=2), 6),  # though one rat is still worth less than 3
        (rats(stated_value=3), rats(), 1),  # though three rats would make 3
        (rats(models=2), rats(models=9), 2),
    ],
    ids=["dearer", "cheaper", "more owned"],
)
async def test_the_creeps_are_not_blamed_for_what_they_could_make(roller, before, after, total):
    ui = await changed_to(after, *await rolled(before, roller))
    assert reasons(ui) == [f"With the creeps as they are now, this wave comes to {total}, not 3."]


@pytest.mark.parametrize("roller", ["home", "workshop"])
async def test_a_reason_that_still_holds_is_still_given(roller):
    ui = await changed_to(rats(models=2, colour="red"), *await rolled(rats(models=2), roller))
    assert reasons(ui) == ["These creeps cannot make power 3, so the wave is 2 of 3."]


@pytest.mark.parametrize("roller", ["home", "workshop"])
async def test_a_deleted_creep_is_not_put_down_to_anything_else(roller):
    bat = {"name": "Bat", "stated_value": 2, "models": 1}
    both = Pack(name="Box", creeps={"rat": {"name": "Rat", "models": 1}, "bat": bat})
    ui = await changed_to(rats(), *await rolled(both, roller))
    assert reasons(ui) == ["With the creeps as they are now, this wave comes to 1, not 3."]


async def test_an_earlier_wave_of_monsters_is_mended_by_rolling_it_again():
    def imps(power):
        return FourPhasePack(name="Box", monsters={"imp": {"name": "Imp", "power": power}})

    ui, key = await rolled(imps(1), "home")
    await taps(ui, "Four-Phase|Next wave")
    ui = await changed_to(imps(2), ui, key)
    await ui.tap("Wave 1")
    assert reasons(ui) == ["With the monsters as they are now, this wave comes to 8, not 4."]
    await ui.tap("Roll again")
    assert reasons(ui) == []
