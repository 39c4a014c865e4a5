"""Big Fish in words, and what a tap on its screens does."""

from pondside_fw.games.bigfish.rules import (
    COLOURS,
    card_named,
    colour_of,
    column,
    is_puffer,
    objection,
)
from pondside_fw.kit import describe as kit
from pondside_fw.kit.describe import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.bigfish.learn import Choice
    from pondside_fw.games.bigfish.screen import Screen
    from pondside_fw.games.bigfish.typed import Played


class Describer(kit.GameDescriber):
    RACE = True

    page: "Screen"

    def game_text(self, seat: int | None) -> str:
        table = self.table
        view = self.page.referee.view(seat)
        reveal = self.page.referee.reveal()
        lead = view["lead"]
        texts = [self._tell_reveal(reveal) if reveal else ""]
        texts.append(tell_top(self, view["top"]))
        if lead is not None:
            name = self.name(table.seats[lead])
            texts.append(
                self.tell("bigfish.you-lead" if lead == seat else "bigfish.lead", name=name)
            )
        if seat is None:
            return sentences(*texts + [self.tell("bigfish.counts", counts=self.tell_scores())])
        state = self.page.state(seat, lead)
        if state in ("sleep", "bounce", "snail"):
            texts.append(self.tell("bigfish." + state))
        for colour in range(4):
            shown = column(view, colour, self.page.referee.steps[seat])
            if shown:
                text = tell_card(self, shown)
                if self.page.referee.hinting or table.seats[seat].guide:
                    text += "" if objection(view, shown) else ", " + self.tell("bigfish.fits")
                texts.append(self.tell_key(colour, text))
        return sentences(*texts + [self.tell("bigfish.hand", count=table.scores()[seat])])

    def _tell_reveal(self, event: "Played") -> str:
        if not event["reason"]:
            return self.tell("bigfish.frozen")
        name = self.name(self.table.seats[event["seat"]])
        played = tell_card(self, card_named(event["card"]))
        foul = self.tell("bigfish.foul", name=name, card=played, count=event["picked_up"])
        return sentences(self.tell("foul." + event["reason"]), foul)


class TutorialDescriber(kit.ExerciseDescriber):
    exercise: "Choice"

    def exercise_text(self, mood: int) -> str:
        exercise = self.exercise
        reason = exercise.reason(mood)
        if reason:
            return self.tell("foul." + reason)
        keys = [
            self.tell_key(n, tell_card(self, card)) for n, card in enumerate(exercise.cards) if card
        ]
        return sentences(self.tell(exercise.word), tell_top(self, exercise.view["top"]), *keys)


def tell_card(page: kit.Describer, number: int) -> str:
    colour = page.tell("colour." + COLOURS[colour_of(number)])
    kind = "bigfish.puffer" if is_puffer(number) else "bigfish.fish"
    return page.tell(kind, colour=colour, size=number)


def tell_top(page: kit.Describer, top: int) -> str:
    return (
        page.tell("bigfish.top", card=tell_card(page, top)) if top else page.tell("bigfish.empty")
    )
