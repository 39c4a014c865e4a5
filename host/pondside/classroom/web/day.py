"""The views of a class's own page, with aiohttp's responses."""

from pondside.classroom.lessons import Outcome
from pondside.classroom.views import answers, day
from pondside.classroom.web.visit import Notice, served

MOST_QUESTIONS = answers.MOST_QUESTIONS

overview = served(day.overview)
seat = served(day.seat)
arrive = served(day.arrive)
send_lesson = served(day.send_lesson)
collect = served(day.collect)
answer = served(answers.answer)
cards = served(day.cards)
seating = served(day.seating)
report = served(day.report)
export = served(day.export)


def summary(outcomes: list[Outcome], done: str) -> list[Notice]:
    return day.summary(outcomes, f"{done} {day.tables_reached(outcomes)}.")
