"""The bots that come with the game, by level."""

from carioca_engine.bots.at_random import RandomBot
from carioca_engine.bots.bot import Bot
from carioca_engine.bots.easy import EasyBot
from carioca_engine.bots.expert import ExpertBot
from carioca_engine.bots.medium import MediumBot

__all__ = ["LEVELS", "Bot"]

LEVELS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "medium": MediumBot,
    "expert": ExpertBot,
}
