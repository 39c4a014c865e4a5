"""Snap in words, and what a tap on its screens does."""

from pondside_fw.kit import describe as kit
from pondside_fw.kit.describe import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.snap.learn import Moment
    from pondside_fw.games.snap.screen import Screen


class Describer(kit.GameDescriber):
    RACE = True

    page: "Screen"

    def game_text(self, seat: int | None) -> str:
        table = self.table
        view = self.page.referee.view(seat)
        call = self.page.referee.call
        texts = []
        if call:
            word = "snap.wrong" if call["reason"] else "snap.won"
            name = self.name(table.seats[call["seat"]])
            texts.append(self.tell(word, name=name, count=call.get("won")))
        texts.append(tell_top(self, view["top"]))
        for index, ms in enumerate(self.page.referee.times):
            if ms is not None and seat in (None, index):
                texts.append(self.tell("snap.time", name=self.name(table.seats[index]), ms=ms))
        texts.append(self.tell("snap.centre", count=view["centre"]))
        if seat is None:
            texts.append(self.tell_turn(seat, view["turn"]))
            return sentences(*texts + [self.tell("snap.counts", counts=self.tell_scores())])
        if view["turn"] == seat and self.page.referee.may_flip:
            texts.append(self.tell("snap.flip"))
        benched = view["benched"][seat]
        texts.append(self.tell("snap.benched" if benched else "snap.keys", count=benched))
        return sentences(*texts + [self.tell("snap.pile", count=view["counts"][seat])])


class TutorialDescriber(kit.ExerciseDescriber):
    exercise: "Moment"

    def exercise_text(self, mood: int) -> str:
        exercise = self.exercise
        keys = self.tell("snap.flip" if exercise.flips else "snap.keys")
        return sentences(self.tell(exercise.word), tell_top(self, exercise.top(mood)), keys)


def tell_top(page: kit.Describer, top: list[str]) -> str:
    """The newest card first, since a listener is in the race too."""
    names = [page.tell("card." + name) for name in reversed(top)]
    if len(names) == 2:
        return page.tell("snap.two", new=names[0], old=names[1])
    return names[0] if names else ""
