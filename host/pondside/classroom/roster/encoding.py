"""Turns bytes into text. Where it has to guess, it takes the page that spells likely names."""

import codecs
import itertools
import re
from typing import NamedTuple

from pondside import textfile
from pondside.classroom.roster import notes
from pondside.classroom.roster.notes import Note
from pondside.classroom.roster.words import heading_kind
from pondside.errors import BadInput

# A language is its common letters outside ASCII, then a space and its rarer ones.
_WESTERN = ("éèëçï êâîôûùàœü", "äöüßé", "áéíóúñ ü", "ãçáéíóúâêô õà", "òàèéù ì", "æøåé", "åäöé")
_CENTRAL = ("ąćęłńóśźż", "áčéěířšýžůň ďťú", "áčéíšýžľúň ďťóôäĺŕ", "áéíóöőúüű", "čćđšž", "ăâîşţ")
_TURKISH = ("çğıİöşü âî",)
_BALTIC = ("čėšųūž ąęį", "āčēģīķļņšūž", "äöõü šž")
_CYRILLIC = ("аеиноврлскмтдяій бгжзпуфхцчшщъыьэюёїєґўјљњћђџ",)
_GREEK = ("αοιεςνητρκλπμυάίόέ βγδζθξσφχψωήύώϊϋΐ",)


class _Page(NamedTuple):
    label: str
    languages: tuple[str, ...] = ()
    # In a two-byte encoding, the first bytes of the everyday characters.
    everyday: range = range(0)


# The earlier page wins a tie.
_PAGES = {
    "cp1252": _Page("Windows-1252 (Western)", (*_WESTERN, "áéíóúöæð þý")),
    "mac-roman": _Page("Mac Roman (Western)", _WESTERN),
    "cp1250": _Page("Windows-1250 (Central European)", _CENTRAL),
    "cp1254": _Page("Windows-1254 (Turkish)", _TURKISH),
    "cp1257": _Page("Windows-1257 (Baltic)", _BALTIC),
    "cp1251": _Page("Windows-1251 (Cyrillic)", _CYRILLIC),
    "cp1253": _Page("Windows-1253 (Greek)", _GREEK),
    "cp1255": _Page("Windows-1255 (Hebrew)", ("יוהלרמאנבתשדן גזחטכךםסעפףצץק",)),
    "cp1256": _Page("Windows-1256 (Arabic)", ("اليمرندبحسعوهة أإآءئؤىتثجخذزشصضطظغفقكپچژگک",)),
    "cp850": _Page("DOS 850 (Western)", _WESTERN),
    "iso8859-2": _Page("ISO 8859-2 (Central European)", _CENTRAL),
    "mac-latin2": _Page("Mac Central European", _CENTRAL),
    "cp852": _Page("DOS 852 (Central European)", _CENTRAL),
    "mac-turkish": _Page("Mac Turkish", _TURKISH),
    "mac-cyrillic": _Page("Mac Cyrillic", _CYRILLIC),
    "cp866": _Page("DOS 866 (Cyrillic)", _CYRILLIC),
    "koi8-r": _Page("KOI8-R (Cyrillic)", _CYRILLIC),
    "mac-greek": _Page("Mac Greek", _GREEK),
    "cp874": _Page("Windows-874 (Thai)", ("านรอกมยวงสชิัีุ์เพทลดตณ ขคจญฐธบปผภศษหะำืูแโใไ็่้",)),
    "cp949": _Page("Windows-949 (Korean)", everyday=range(0xB0, 0xC9)),
    "cp932": _Page("Shift JIS (Japanese)", everyday=range(0x81, 0x99)),
    "gbk": _Page("GBK (Simplified Chinese)", everyday=range(0xB0, 0xD8)),
    "cp950": _Page("Big5 (Traditional Chinese)", everyday=range(0xA4, 0xC7)),
}
ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16"} | {name: p.label for name, p in _PAGES.items()}

_ADVICE = " If they are wrong, use --encoding NAME, such as cp1250, cp1251 or mac-roman."
_DECLARED = re.compile(rb"""<(?:\?xml|meta)[^>]*?(?:charset|encoding)=["']?([\w-]+)""", re.I)
_STRAY = re.compile("[\udc80-\udcff]+")
# "Ã©" for "é": UTF-8 that has been read as Windows-1252.
_GARBLED = re.compile("[ÃÄÅÐÑ][\x80-¿ŒœŠšŸŽžƒˆ˜–-™]")
_LATIN_UTF8 = re.compile(rb"[a-z]\xc3[\xa0-\xbf]|[A-Za-z]\xc3[\xa0-\xbf][a-z]")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = re.compile("[\xa0\u3000]|(?<=[A-Za-z])’(?=[A-Z]|s$)|^[’“„«•–—]$|^[Nn]?[º°ª]$")
_PADDING = re.compile("(?<![^A-Za-z\xa0à-ÿ])\xa0(?![a-z\xa1-\uffff])")
# What a wrong page makes of one language, though no other language spells so.
_UNSPELLABLE = re.compile(
    "[a-zà-ÿ][^\x00-\u036f]|[^\x00-\u036f][a-z]|^[èìòùß][a-z]|[èìø][aeiouáí]|ì[a-z]|[ăţ]o"
    "|[^aeiouyáéíó]ř[^aeiouyáéíů]|ń[aeiou]|ς.|[^aeiouáéíóúöyr]ð|.þ[^óo]|[^aeiouy]š[rl]|^ÿ|[aeiou]ę"
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    # Empty unless something was guessed.
    notes: tuple[Note, ...] = ()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        return _as_told(data, encoding)
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return Decoded(data.decode("utf-32", errors="replace"), "utf-32")
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if marked or data[:512].count(0) > len(data[:512]) // 4:
        return Decoded(textfile.decode(data), "utf-16")
    text = data.decode("utf-8-sig", errors="surrogateescape")
    if _is_mostly_utf8(text):
        return _mended(text, "utf-8")
    if declared := _declared(data):
        return declared
    page = _likeliest_page(data)
    guess = Note.of(notes.GUESSED_ENCODING, _ADVICE, encoding=ENCODINGS[page])
    text = data.removeprefix(codecs.BOM_UTF8).decode(page, errors="replace")
    decoded = _mended(text, page) if page == "cp1252" else Decoded(text, page)
    return decoded._replace(notes=(guess, *decoded.notes))


def _as_told(data: bytes, encoding: str) -> Decoded:
    try:
        name = codecs.lookup(re.sub(r"(?i)^windows-(?=\d)", "cp", encoding)).name
        return Decoded(data.decode(name).removeprefix("\ufeff"), name)
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise BadInput(f"line {line} is not {encoding}. Try another --encoding.") from error
    except (LookupError, ValueError) as error:
        known = ", ".join(ENCODINGS)
        raise BadInput(f'--encoding: "{encoding}" is not known. Try one of {known}.') from error


def _declared(data: bytes) -> Decoded | None:
    """What an HTML or XML file says of itself, if that can be true."""
    if not (stated := _DECLARED.search(data[:2000])):
        return None
    try:
        # As in browsers, Latin-1 stands for Windows-1252.
        return _as_told(data, re.sub("(?i)^iso-8859-1$", "cp1252", stated[1].decode()))
    except BadInput:
        return None


def _is_mostly_utf8(text: str) -> bool:
    if not _STRAY.search(text):
        return True
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    return sum(not _STRAY.search(word) for word in words) * 2 >= len(words)


def _mended(text: str, encoding: str) -> Decoded:
    """Mends the lines that were added to a file in another encoding."""
    if not _STRAY.search(text) and not _GARBLED.search(text):
        return Decoded(text, encoding)
    lines = text.splitlines(keepends=True)
    strays = (word for word in _WORD.findall(text) if _STRAY.search(word))
    page = _likeliest_page(" ".join(strays).encode(errors="surrogateescape"))
    said: list[Note] = []
    for index, line in enumerate(lines):
        lines[index] = line if line.isascii() else _WORD.sub(lambda w: _word(w[0], page), line)
        if lines[index] != line and len(said) < 10:
            words = [word for word in _WORD.findall(lines[index]) if word not in line]
            advice = " If that is wrong, retype it or use --encoding NAME."
            said.append(Note.of(notes.MIXED_ENCODING, advice, line=index + 1, text=" ".join(words)))
    return Decoded("".join(lines), encoding, tuple(said))


def _word(word: str, page: str) -> str:
    if _STRAY.search(word):
        return _STRAY.sub(
            lambda run: run[0].encode(errors="surrogateescape").decode(page, "replace"), word
        )
    try:
        return word.encode("cp1252").decode() if _GARBLED.search(word) else word
    except UnicodeError:
        return word


def _likeliest_page(data: bytes) -> str:
    pieces = (piece[0] for piece in re.finditer(rb"[\x40-\xff]{1,80}", data))
    telling = itertools.islice((piece for piece in pieces if not piece.isascii()), 2000)
    # A word pasted in as UTF-8 says nothing about the rest.
    own = [piece for piece in dict.fromkeys(telling) if not _LATIN_UTF8.search(piece)]
    sample = b" ".join(own[:200])
    return max(_PAGES, key=lambda name: _score(sample, name))


def _score(sample: bytes, name: str) -> float:
    """About one point for each byte outside ASCII that reads as a likely letter."""
    page = _PAGES[name]
    found = _WORD.findall(sample.decode(name, errors="replace"))
    words = [part for word in found for part in _PUNCTUATION.split(word) if not part.isascii()]
    score = 3.0 * sum(
        word.isalpha() and bool(heading_kind(word)) for word in words if len(word) > 2
    )
    if page.everyday:
        return score + sum(_wide_score(word, name) for word in words)
    score -= 2 * sum(map(_is_misspelt, words))
    score += sum(len(_PADDING.findall(word)) for word in found)
    fits = [[_fit(word, language) for language in page.languages] for word in words]
    # Most of a class shares one language, but any child may have a name from another.
    score += sum(map(max, fits)) * 0.7 + max(map(sum, zip(*fits, strict=True)), default=0) * 0.3
    return score + (0.5 if name == "cp1252" else 0)


def _fit(word: str, language: str) -> float:
    common, _, rare = language.partition(" ")
    letters = [letter if letter == "İ" else letter.lower() for letter in word if letter > "\x7f"]
    return sum(
        1 if c in common else 0.6 if c in rare else 0 if c.isalpha() else -1 for c in letters
    )


def _is_misspelt(word: str) -> bool:
    plain = re.sub("^(Ma?c|De|Le|Di)(?=[A-Z])", "", word).replace("ß", "")
    odd_case = plain != plain.upper() and plain[1:] != plain[1:].lower()
    uncapitalised = word[0].islower() and not word[0].isascii()
    return odd_case or uncapitalised or bool(_UNSPELLABLE.search(word.lower()))


def _wide_score(word: str, name: str) -> float:
    if re.search("[A-Za-z\ufffd]", word):
        return -len(word)
    codes = [letter.encode(name, errors="replace") for letter in word]
    return sum(1.9 for code in codes if len(code) == 2 and code[0] in _PAGES[name].everyday)
