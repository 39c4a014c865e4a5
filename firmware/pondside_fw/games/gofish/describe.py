"""Go Fish in words, and what a tap on its screens does."""

from pondside_fw.games.gofish import parts as art
from pondside_fw.games.gofish.rules import PAIR, kinds
from pondside_fw.games.gofish.screen import dealt_sets, drawn_by
from pondside_fw.kit import describe as kit
from pondside_fw.kit.describe import Region, sentences
from pondside_fw.kit.parts import DOWN, GREEN, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.draw.painter import Rect
    from pondside_fw.games.gofish.learn import Step
    from pondside_fw.games.gofish.screen import Screen
    from pondside_fw.games.gofish.typed import AskEvent, OpenAsk, View
    from pondside_fw.table.typed import Notice


class Describer(kit.GameDescriber):
    page: "Screen"

    def game_text(self, seat: int | None) -> str:
        view = self.page.referee.view(seat)
        open_ask = self.page.referee.open_ask
        if open_ask:
            return self._tell_open_ask(open_ask, seat)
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
        for holder, character in view.get("reminded", ()):
            name = self.name(self.table.seats[holder])
            texts.append(self.tell("gofish.holds", name=name, card=self._card(character, 1)))
        if seat is not None:
            texts += self._tell_columns(view)
        texts.append(self.tell(f"gofish.{self._set_word()}s", counts=self.tell_scores()))
        return sentences(*texts + [self.tell("gofish.stock", count=view["stock"])])

    def game_regions(self, seat: int | None) -> list[Region]:
        if seat is None:
            return []
        pad, buttons = self.pad_of(seat), self.game_buttons(seat)
        regions = [Region(rect, pad, n) for n, rect in enumerate(art.COLUMNS) if n in buttons]
        return regions + (_pager_regions(pad, self.page.left_handed(pad)) if UP in buttons else [])

    def game_buttons(self, seat: int) -> dict[int, str]:
        """They name no card of the hand, since others may see or hear them."""
        referee = self.page.referee
        if referee.open_ask:
            act = self._tell_act(referee.open_ask, seat)
            return {colour: act for colour in range(art.PAGE) if act}
        view = referee.view(seat)
        names = [self.name(self.table.seats[other]) for other in self.page.targets(view)]
        if view["turn"] == seat:
            names += [self.tell("gofish.key.ask") for _ in self.page.characters(view)]
        buttons = dict(enumerate(names))
        page, pages = self.page.paging(view)
        if self.page.is_choosing_seat(view):
            buttons[UP] = self.tell("gofish.key.more" if page else "gofish.key.back")
            buttons[DOWN] = self.tell("gofish.key.more" if page < pages - 1 else "gofish.key.back")
        elif pages > 1:
            buttons[UP] = buttons[DOWN] = self.tell("gofish.key.more")
        return buttons

    def game_secrets(self, seat: int) -> "list[Rect]":
        referee, showing = self.page.referee, self.page.shown_ask()
        view = referee.view(seat)
        hand_shows = seat != referee.actor() and not self.page.is_choosing_seat(view)
        secrets = [art.HAND] if hand_shows else []
        return secrets + ([art.ANSWER] if showing and drawn_by(showing, view) else [])

    def turn(self) -> int | None:
        return None if self.page.referee.open_ask else super().turn()

    def speech(self, event: "AskEvent | OpenAsk | Notice") -> str:
        if event["event"] == "asked":
            return self._say_ask(event["target"], event["card"])
        if event["event"] == "fish":
            return self.tell("gofish.fish")
        if event["event"] != "move" or event["move"] != "ask":
            return ""
        texts = [self.tell("gofish.say.yes") if event["given"] else ""]
        if not self.page.referee.acted_out:
            texts.insert(0, self._say_ask(event["target"], event["card"]))
            texts.append("" if event["given"] else self.tell("gofish.fish"))
        texts.append(self.tell("gofish.say.lucky") if event["lucky"] else "")
        texts.append(self.tell("gofish.say." + self._set_word()) if event["sets"] else "")
        return sentences(*texts)

    def _card(self, character: str, copy: int = 0) -> str:
        return self.page.faces.name(character, copy)

    def _set_word(self) -> str:
        return "pair" if self.page.referee.game.alike == PAIR else "set"

    def _say_ask(self, target: int, character: str) -> str:
        name = self.name(self.table.seats[target])
        return self.tell("gofish.say.ask", target=name, card=self._card(character, 1))

    def _tell_act(self, ask: "OpenAsk", seat: int | None) -> str:
        """What a press does for an open ask, if it waits for this seat."""
        if seat != self.page.referee.actor():
            return ""
        if ask["event"] == "fish":
            return self.tell("gofish.key.draw")
        has_it = ask["card"] in self.page.referee.view(seat)["hand"]
        return self.tell("gofish.key.give" if has_it else "gofish.fish")

    def _tell_open_ask(self, ask: "OpenAsk", seat: int | None) -> str:
        act = self._tell_act(ask, seat)
        return sentences(
            self._tell_question(ask),
            self.tell("gofish.fish") if ask["event"] == "fish" else "",
            self.tell_key(GREEN, act) if act else "",
        )

    def _tell_question(self, ask: "AskEvent | OpenAsk") -> str:
        seats = self.table.seats
        asker, target = self.name(seats[ask["seat"]]), self.name(seats[ask["target"]])
        return self.tell("gofish.ask", name=asker, target=target, card=self._card(ask["card"], 1))

    def _tell_set(self, seat: int, character: str) -> str:
        name = self.name(self.table.seats[seat])
        return self.tell("gofish." + self._set_word(), name=name, card=self._card(character))

    def _tell_ask(self, event: "AskEvent") -> str:
        texts = [self._tell_question(event)]
        texts.append(
            self.tell("gofish.given" if event["given"] else "gofish.fish", count=event["given"])
        )
        texts.append(self.tell("gofish.lucky", count=event["lucky"]) if event["lucky"] else "")
        return sentences(*texts + [self._tell_set(event["seat"], laid) for laid in event["sets"]])

    def _tell_columns(self, view: "View") -> list[str]:
        page, pages = self.page.paging(view)
        paging = self.tell("gofish.page", page=page + 1, pages=pages) if pages > 1 else ""
        if self.page.chosen and self.page.is_choosing_seat(view):
            texts = [self.tell("gofish.whom", card=self._card(self.page.chosen))]
            names = [self.name(self.table.seats[other]) for other in self.page.targets(view)]
            paging = sentences(paging, "" if page else self.tell("gofish.back"))
        else:
            texts = [self.tell("gofish.hand")]
            held = self.page.characters(view)
            names = [f"{self._card(name)} ({view['hand'].count(name)})" for name in held]
        return texts + [self.tell_key(n, name) for n, name in enumerate(names)] + [paging]


class TutorialDescriber(kit.ExerciseDescriber):
    exercise: "Step"

    def exercise_regions(self, pad: int) -> list[Region]:
        shown = 1 if self.exercise.kind == "whom" else len(kinds(self.exercise.hand))
        regions = [Region(rect, pad, n) for n, rect in enumerate(art.COLUMNS[:shown])]
        paged = shown > art.PAGE
        return regions + (_pager_regions(pad, self.page.left_handed(pad)) if paged else [])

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


def _pager_regions(pad: int, left_handed: bool) -> list[Region]:
    x, y, w, h = art.PAGERS[left_handed]
    return [Region((x, y, w, h // 2), pad, UP), Region((x, y + h // 2, w, h // 2), pad, DOWN)]
