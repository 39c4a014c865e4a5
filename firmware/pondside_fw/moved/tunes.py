"""The tunes as the first release had them."""

from pondside_fw.kit.tunes import SCORES, notes_of

TUNES = {tune: tuple(notes_of(tune)) for tune in SCORES}
