"""Go Fish in words, and what a tap on its screens does."""

from pondside_fw.games.gofish import parts as art
from pondside_fw.games.gofish.rules import kinds
from pondside_fw.games.gofish.screen import dealt_sets, drawn_by
from pondside_fw.kit import describe as kit
from pondside_fw.kit.describe import sentences
from pondside_fw.kit.parts import GREEN
from pondside_fw.rules.checks import Data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.gofish.learn import Step
    from pondside_fw.games.gofish.screen import Screen


class Describer(kit.GameDescriber):
    page: "Screen"

    def game_text(self, seat: int | None) -> str:
        view = self.table.view(seat)
        asks = self.page.referee.asks
        texts = [self._tell_ask(event) for event in (asks if seat is None else asks[-1:])]
        if not asks:
            for owner, character in dealt_sets(view):
                texts.append(self._tell_set(owner, character))
        showing = self.page.shown_ask()
        if showing:
            drawn = drawn_by(showing, view)
            texts.append(self.tell("gofish.drawn", card=self._card(drawn)) if drawn else "")
        else:
            texts.append(self.tell("turn.prompt") if self.page.referee.prompting else "")
            texts.append(self.tell_turn(seat, view["turn"]))
        if seat is not None:
            texts += self._tell_columns(view)
        texts.append(self.tell("gofish.sets", counts=self.tell_scores()))
        return sentences(*texts + [self.tell("gofish.stock", count=view["stock"])])

    def _card(self, character: str) -> str:
        return self.tell("card." + character)

    def _tell_set(self, seat: int, character: str) -> str:
        name = self.name(self.table.seats[seat])
        return self.tell("gofish.set", name=name, card=self._card(character))

    def _tell_ask(self, event: Data) -> str:
        seats = self.table.seats
        asker, target = self.name(seats[event["seat"]]), self.name(seats[event["target"]])
        texts = [self.tell("gofish.ask", name=asker, target=target, card=self._card(event["card"]))]
        texts.append(
            self.tell("gofish.given" if event["given"] else "gofish.fish", count=event["given"])
        )
        texts.append(self.tell("gofish.lucky", count=event["lucky"]) if event["lucky"] else "")
        return sentences(*texts + [self._tell_set(event["seat"], laid) for laid in event["sets"]])

    def _tell_columns(self, view: Data) -> list[str]:
        items, page, pages = self.page.offer(view)
        paging = self.tell("gofish.page", page=page + 1, pages=pages) if pages > 1 else ""
        if self.page.chosen and self.page.is_choosing_seat(view):
            texts = [self.tell("gofish.whom", card=self._card(self.page.chosen))]
            names = [self.name(self.table.seats[other]) for other in items]
            paging = sentences(paging, "" if page else self.tell("gofish.back"))
        else:
            texts = [self.tell("gofish.hand")]
            names = [f"{self._card(name)} ({view['hand'].count(name)})" for name in items]
        return texts + [self.tell_key(n, name) for n, name in enumerate(names)] + [paging]


class TutorialDescriber(kit.ExerciseDescriber):
    exercise: "Step"

    def exercise_text(self, mood: int) -> str:
        exercise = self.exercise
        texts = [self.tell("learn.gofish." + exercise.kind)]
        if exercise.wanted:
            texts.append(self.tell("card." + exercise.wanted))
        if exercise.kind == "whom":
            return sentences(*texts + [self.tell_key(GREEN, self.tell("gofish.neighbour"))])
        names = kinds(exercise.hand)[: art.PAGE]
        texts += [self.tell_key(n, self.tell("card." + name)) for n, name in enumerate(names)]
        return sentences(
            *texts + ["" if exercise.wanted else self.tell("gofish.page", page=1, pages=2)]
        )
