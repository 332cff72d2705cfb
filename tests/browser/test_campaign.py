"""A club's month: four evenings of a campaign, on a tablet and a phone, and on two computers.

In each evening the server is killed, and the middle of the game is played in its journal. All else
goes through the screens. The test keeps its own honours, from the kills in those journals.
"""

from collections import Counter
from urllib.parse import urlsplit

import pytest

from companion.games.point_buy.rules.actions import ReportLeaks
from tests.support.browser.drive import PHONE, Server
from tests.support.browser.several_devices import invite
from tests.support.played_on import WAVE_OF_DEFEAT, play_on

pytestmark = pytest.mark.slow

NAME = "The Winter War"
HEROES = {"Ada": "Old Faithful", "Bo": "Bertha", "Cy": "Hawkeye"}
EVERYONE = tuple(HEROES)
# The prices in the published rules' example.
COMMISSAR = 25
INSPIRING_COMMISSAR = 40


def counted(number, word):
    return f"1 {word}" if number == 1 else f"{number} {word}s"


class Club:
    """The host's tablet and computer, and what the honours board should say."""

    def __init__(self, server, ui):
        self.server = server
        self.ui = ui
        self.evenings = Counter()
        self.kills = Counter()
        self.hero_kills = Counter()  # by the player's name
        self.ranks = dict.fromkeys(HEROES, "Commissar")

    def begin_evening(self, number, players, difficulty, waves):
        """Compose and start the evening for those who are chosen, and leave its story open."""
        ui = self.ui
        ui.tap("Compose the evening")
        ui.see(f"For {', '.join(players[:-1])} and {players[-1]}")
        ui.button("Start game").wait_for(timeout=ui.rest_seconds * 1000)
        assert f"{waves} waves." in ui.says("made")
        assert is_composed_as(difficulty, ui.says("made"))
        ui.tap("Start game")
        ui.button("To the table").wait_for()
        ui.see(f"Evening {number} of 4")
        self.evenings.update(players)

    def play(self, result, *phones, upgrades=None):
        """Kill the server, play the game on in its journal, and tap its last step on the tablet."""
        game_id = urlsplit(self.ui.page.url).path.removeprefix("/game/")
        self.server.kill()
        played = play_on(self.server.folder, game_id, result, "commissar", upgrades or {})
        self.server.start()
        for ui in (self.ui, *phones):
            ui.see(f"Wave {played.game.wave} of")
        self.end_game(played, result)

        self.kills += played.kills_by_player
        for tower in played.game.towers.values():
            if tower.name in HEROES.values():
                self.count_as_hero(played, tower)
        return played

    def end_game(self, played, result):
        if isinstance(played.last_action, ReportLeaks):
            for creep in played.last_action.creeps:
                self.ui.leak(played.game.creeps[creep].number)
        self.ui.press(self.ui.part("primary"))
        self.ui.expect("result", result.capitalize())

    def count_as_hero(self, played, tower):
        self.hero_kills[played.game.players[tower.owner].name] += played.kills_by_tower[tower.id]

    def expect_statuses(self, *statuses):
        for number, status in enumerate(statuses, start=1):
            self.ui.expect(f"evening-{number}", status)

    def expect_honours(self, ui):
        """Check every word of the honours board, which has the most kills first."""
        names = sorted(HEROES, key=lambda name: (-self.kills[name], -self.evenings[name], name))
        lines = [
            f"{name} {HEROES[name]} {self.ranks[name]} · {counted(self.hero_kills[name], 'kill')}"
            f" {counted(self.kills[name], 'kill')} {counted(self.evenings[name], 'evening')}"
            for name in names
        ]
        ui.expect("honours", " ".join(lines))


def is_composed_as(difficulty, verdict):
    """Return whether a verdict gives this difficulty, or says that it was aimed at and missed."""
    return verdict.startswith((f"{difficulty}:", f"No game that was tried came out {difficulty}"))


def towers_by_kills(played, name):
    """Return a player's towers, with the most kills first and otherwise as they were built."""
    game = played.game
    towers = [tower for tower in game.towers_in_order() if game.players[tower.owner].name == name]
    return sorted(towers, key=lambda tower: -played.kills_by_tower[tower.id])


def type_name(ui, button, name):
    ui.tap(button)
    ui.fill("Name", name)
    ui.tap("Save")


def make_the_campaign(ui):
    ui.tap("Campaigns")
    ui.tap("New campaign")
    ui.fill("Name", NAME)
    ui.tap_start("The Commissar's Stand")
    ui.tap("Begin the campaign")
    ui.see("Point-Buy · The Commissar's Stand · Normal")


def win_the_first_evening(club, guest):
    """All three come, and keep a hero. Return Bo's phone, on which he chooses his own."""
    ui = club.ui
    ui.tap("Begin evening 1")
    for name in HEROES:
        type_name(ui, "Add a player", name)
    ui.tap('36" × 24"')
    ui.tap("The app rolls")
    club.begin_evening(1, EVERYONE, "Normal", waves=4)
    ui.tap("To the table")
    phone = guest(PHONE, *invite(ui), "Bo")
    phone.see("Evening 1 of 4")
    played = club.play("victory", phone)

    for name in ("Ada", "Cy"):
        type_name(ui, f"Name {name}'s hero", HEROES[name])
        club.count_as_hero(played, towers_by_kills(played, name)[0])
    _, second_best = towers_by_kills(played, "Bo")
    phone.tap("Keep another for Bo")
    phone.press(phone.part(f"keep-{second_best.id}"))
    type_name(phone, "Name Bo's hero", HEROES["Bo"])
    assert not phone.has(phone.button("Name Ada's hero"))
    club.count_as_hero(played, second_best)
    ui.expect(f"hero-{second_best.owner}", HEROES["Bo"])

    ui.primary("Back to the campaign")
    club.expect_statuses("Victory", "Next")
    club.expect_honours(ui)
    return phone


def lose_the_second_evening(club, phone):
    """Cy is away, and Ada upgrades her hero."""
    ui = club.ui
    ui.expect("evening-2", "After your victory you push on: evening 2 has 6 waves instead of 5.")
    ui.tap("Begin evening 2")
    ui.tap("Cy")
    club.begin_evening(2, ("Ada", "Bo"), "Normal", waves=6)
    assert "Equal terms" not in ui.says("dialog")  # the two heroes are worth the same
    phone.see("Evening 2 of 4")
    played = club.play("defeat", phone, upgrades={HEROES["Ada"]: "inspiring-commissar"})
    club.ranks["Ada"] = "Inspiring Commissar"
    assert HEROES["Cy"] not in [tower.name for tower in played.game.towers.values()]
    phone.expect("result", f"The last life fell in wave {WAVE_OF_DEFEAT}")

    ui.primary("Back to the campaign")
    club.expect_statuses("Victory", "Defeat", "Next")
    ui.expect("evening-2", "Played by Ada and Bo")
    club.expect_honours(ui)


def win_the_third_evening(club, phone):
    """Cy is back, on equal terms."""
    ui = club.ui
    ui.expect("evening-3", "you fall back and dig in: evening 3 is Easy instead of Normal.")
    ui.tap("Begin evening 3")
    ui.tap("Cy")
    ui.expect("heroes", HEROES["Cy"])
    club.begin_evening(3, EVERYONE, "Easy", waves=5)
    due = INSPIRING_COMMISSAR - COMMISSAR
    for screen in (ui, phone):
        screen.see(f"Equal terms: Bo gets {due} points and Cy gets {due} points")
        screen.tap("To the table")
    ui.see("Dice: app rolls")  # as was chosen on the first evening
    adas_points = int(ui.says("gold").split()[-1])
    assert int(phone.says("gold").split()[-1]) == adas_points + due
    ui.see(f"Cy {adas_points + due} points")
    played = club.play("victory", phone)

    ui.primary("Back to the campaign")
    club.expect_statuses("Victory", "Defeat", "Victory", "Next")
    club.expect_honours(ui)
    return played


def begin_the_last_evening_and_undo_the_third(club, phone):
    ui = club.ui
    ui.expect("evening-4", "After your victory you push on: evening 4 has 7 waves instead of 6.")
    ui.tap("Begin evening 4")
    club.begin_evening(4, EVERYONE, "Normal", waves=7)
    ui.tap("To the table")
    ui.tap("Menu")
    ui.tap("Campaign")
    ui.press(ui.part("evening-3"))
    ui.tap_start("Undo")
    ui.gone("Back to the campaign")
    ui.tap("Menu")
    ui.tap("Campaign")
    club.expect_statuses("Victory", "Defeat", "Unfinished", "In play")
    ui.expect("evening-4", "evening 4 has 7 waves instead of 6.")
    club.expect_honours(ui)

    phone.tap("To the table")
    phone.see("Wave 1 of 7")
    phone.tap("Menu")
    phone.see("Your seat: Bo.")
    phone.tap("Honours")
    club.expect_honours(phone)


def move_by_backup(club, server, downloads):
    """Take the campaign to a server with an empty data folder, and end the old one."""
    ui = club.ui
    name, data = ui.go("/settings").download("Save a backup")
    (downloads / name).write_bytes(data)
    ui.open(server.at("/campaigns")).see("A story in a few evenings")
    club.server.kill()
    club.server = server
    ui.go("/settings").upload("Restore a backup", downloads / name)
    ui.see("This adds 1 campaign, 4 games")
    ui.tap("Restore")
    ui.see("Restored 1 campaign, 4 games")
    ui.go("/campaigns").see("Evening 4 of 4 is in play")
    ui.tap_start(NAME)
    club.expect_statuses("Victory", "Defeat", "Unfinished", "In play")
    club.expect_honours(ui)


def win_the_campaign(club, third):
    """Win the third evening once more, and then the last."""
    ui = club.ui
    ui.press(ui.part("evening-3"))
    club.end_game(third, "victory")
    ui.primary("Back to the campaign")
    ui.primary("Continue evening 4")
    ui.tap("To the table")
    ui.see("Wave 1 of 7")
    club.play("victory")

    ui.primary("Back to the campaign")
    ui.expect("ending", "Victory")
    club.expect_statuses("Victory", "Defeat", "Victory", "Victory")
    club.expect_honours(ui)


def test_four_evenings_of_a_campaign(tmp_path_factory, serve, device, guest):
    first_computer = serve()
    club = Club(first_computer, device(first_computer.link))
    make_the_campaign(club.ui)
    phone = win_the_first_evening(club, guest)
    lose_the_second_evening(club, phone)
    third = win_the_third_evening(club, phone)
    begin_the_last_evening_and_undo_the_third(club, phone)
    phone.assert_healthy()

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with Server(elsewhere / "data", steady=True) as second_computer:
        move_by_backup(club, second_computer, downloads=elsewhere)
        win_the_campaign(club, third)
        assert "Traceback" not in second_computer.log
    assert club.evenings == {"Ada": 4, "Bo": 4, "Cy": 3}
    assert all(club.hero_kills.values())
