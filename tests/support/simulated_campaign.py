"""A campaign that the automatic player plays, evening by evening."""

from companion.analysis.campaigns import EveningComposer, new_campaign
from companion.defence.campaign.standing import PlayedGame, standing
from companion.games import GAMES
from tests.support.foresight import play_out

EVERYONE = ("Ada", "Bo", "Cy")
WITHOUT_CY = ("Ada", "Bo")


class SimulatedCampaign:
    """A campaign and its games so far. Each player keeps the hero that the app would choose."""

    def __init__(self, pack, evenings=4, difficulty="normal", seed=1, table=(48, 36)):
        self.game = GAMES[pack.game]
        self.pack = pack
        self.table = table
        self.campaign = new_campaign(
            self.game,
            pack,
            id="campaign",
            name="Simulated",
            collection="box",
            evenings=evenings,
            difficulty=difficulty,
            seed=seed,
        )
        self.games = []

    @property
    def standing(self):
        return standing(self.game, self.campaign, self.games)

    def composer(self, players):
        """Return the composer of the next evening, for these players and the present `pack`."""
        return EveningComposer(
            self.game, self.campaign, self.standing, self.pack, players, self.table, self._seed
        )

    def play(self, composer, tuned):
        """Play an evening that has been composed, and return its last state."""
        simulation = tuned.job.simulation()
        opening = composer.opening(tuned.scenario, self._seed, app_dice=True)
        position = simulation.begin(self._seed)._replace(game=opening.state)
        state = play_out(simulation.play_on(position, simulation.waves)).game
        number = len(self.games) + 1
        self.games.append(PlayedGame(f"game-{number}", time=number, state=state))
        return state

    @property
    def _seed(self):
        return 10 * self.campaign.seed + len(self.games)
