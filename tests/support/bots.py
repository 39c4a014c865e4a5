"""Asks many bots of one kind what they would do."""

from pondside_fw.rules.chance import Chance

TRIALS = 60


def plans(module, level, events, view):
    found = []
    for seed in range(TRIALS):
        bot = module.Bot(level, 0, Chance(seed, "bot"))
        for event in events:
            bot.observe(event)
        found += bot.plan(view)
    return found
