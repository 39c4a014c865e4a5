"""All that the reader says about a list, as templates that a page can translate."""

from typing import Self


class Note(str):
    """English for a terminal, with advice on flags. `template` and `values` hold no advice."""

    template: str
    values: dict[str, str]

    @classmethod
    def of(cls, template: str, advice: str = "", **values: object) -> Self:
        note = cls(template.format(**values) + advice)
        note.template = template
        note.values = {key: str(value) for key, value in values.items()}
        return note


GUESSED_ENCODING = "The file does not state its encoding. The guess is {encoding}: check the names."
MIXED_ENCODING = "Line {line} is not in the encoding of the rest. It was read as: {text}"
TITLE = 'Line {line} was taken for a title: "{text}".'
HEADER = 'Line {line} was taken for the header: "{text}".'
NOT_HEADER = 'Line {line} was taken for a pupil, not a header: "{text}".'
UNUSED_COLUMN = 'The column "{heading}" was not understood, and is not part of the names.'
NOT_PUPIL = 'Line {line} was not taken for a pupil: "{text}".'
LEFT = 'Left out {name} (line {line}), who has left: "{text}".'
MAY_HAVE_LEFT = 'Kept {name} (line {line}), but check whether "{text}" means that they have left.'
ODD_NAME = 'Kept "{name}" (line {line}), but check that it is the name of one child.'
ODD_ROLE = 'Kept {name} (line {line}), but check that "{text}" is the role of a pupil.'
TWO_NAMES = '"{text}" on line {line} was taken for two children.'
ADULT = 'Left out {name} (line {line}), whose role is "{text}".'
TEST_ACCOUNT = "Left out {name} (line {line}) as a test account."
REPEATED = "Left out repeated rows for: {names}."
NAMESAKES = "{name} is on the lines {lines}. Each was kept as a different child."
TOGETHER = "The classes {classes} are seated together."
NO_SUCH_CLASS = 'No column names the class "{name}", so all {count} pupils were taken.'
SHEET = 'The sheet "{sheet}" was read, and not: {others}.'

WHICH_SHEET = "the sheets {sheets} could each be the class list."
WHICH_CLASS = "it lists {count} classes ({classes}). Which one is yours?"
WHO_ARE_PUPILS = "this OneRoster file has no role column, so staff cannot be told from pupils."
HEADER_OR_PUPIL = 'is "{text}" on line {line} a header or a pupil?'
_WHICH_COLUMNS = " Which columns give the name, given name first?"
RIVAL_COLUMNS = "the columns {headings} could each hold the name." + _WHICH_COLUMNS
MAYBE_GIVEN = '"{heading}" may or may not be the given name.' + _WHICH_COLUMNS
NO_NAME_HEADING = "no heading on line {line} says which column holds the name." + _WHICH_COLUMNS
NO_HEADER = "it has several columns and no header that names them." + _WHICH_COLUMNS

TEMPLATES = tuple(
    text for name, text in list(globals().items()) if name.isupper() and name[0] != "_"
)
