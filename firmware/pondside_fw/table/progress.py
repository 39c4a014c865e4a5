"""When to move up a level. The table, the hub and the teacher's report all ask here."""

TOP_LEVEL = 4
GAMES_TO_JUDGE = 3
CARDS_TO_JUDGE = 20
RECENT_GAMES = 6  # older games say little about what a child can do now
FEW_FOULS_PERCENT = 10
MANY_FOULS_PERCENT = 35


def suggest_level(level: int, games: int, moves: int, fouls: int) -> int:
    """The level to play next, from the games played at `level` and their good moves and fouls."""
    tries = moves + fouls
    if games < GAMES_TO_JUDGE or tries < CARDS_TO_JUDGE:
        return level
    if fouls * 100 <= tries * FEW_FOULS_PERCENT:
        return min(TOP_LEVEL, level + 1)
    if fouls * 100 >= tries * MANY_FOULS_PERCENT:
        return max(1, level - 1)
    return level


class Standing:
    """One badge's results, added up from the oldest to the newest."""

    def __init__(self) -> None:
        self.games = 0
        self.fouls: dict[str, int] = {}
        self.level = 0  # of the newest game that has levels
        self._recent: list[tuple[int, int]] = []  # good moves and fouls, at that level

    def add(self, level: int | None, moves: int, fouls: dict[str, int]) -> None:
        self.games += 1
        for reason, count in fouls.items():
            self.fouls[reason] = self.fouls.get(reason, 0) + count
        if level:
            kept = self._recent[1 - RECENT_GAMES :] if level == self.level else []
            self._recent = kept + [(moves, sum(fouls.values()))]
            self.level = level

    def next_level(self) -> int:
        """0 if no game with levels was played."""
        moves = sum([game[0] for game in self._recent])
        fouls = sum([game[1] for game in self._recent])
        return suggest_level(self.level, len(self._recent), moves, fouls)
