"""The words that class lists use, in the languages that docs/class-lists.md names."""

import re
import unicodedata
from enum import Enum, auto

_PLAIN_MARKS = str.maketrans("’‘ʼ´`‐‑–“”", "'''''---\"\"")


def squash(text: str) -> str:
    """Letters and digits only, without case or accents: "Prénom :" gives "prenom"."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def name_key(name: str) -> str:
    """The same for one name typed in two ways: in capitals, say, or with a curly apostrophe."""
    return unicodedata.normalize("NFKC", name.translate(_PLAIN_MARKS)).casefold()


def word_set(text: str) -> frozenset[str]:
    return frozenset(squash(word) for word in text.split(","))


class Kind(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    FULL = auto()
    # "Nom", "Nombre" and "Name" mean whichever part the other columns leave out.
    NAME = auto()
    PUPIL = auto()
    CLASS = auto()
    ROLE = auto()
    STATUS = auto()
    ONEROSTER = auto()
    OTHER = auto()
    # The "van der" of Dutch lists.
    INFIX = auto()
    # Such as "Preferred name": it serves where no other column has the given name.
    SPARE_GIVEN = auto()
    # A year or a group, which `--class` may name but which is no class by itself.
    GROUP = auto()
    ID = auto()
    BIRTH = auto()
    EMAIL = auto()
    # Holds a date of leaving, or a yes.
    LEFT = auto()
    ACTIVE = auto()
    TEST = auto()
    REMARK = auto()


NAME_KINDS = (Kind.GIVEN, Kind.FAMILY, Kind.FULL, Kind.NAME, Kind.PUPIL, Kind.SPARE_GIVEN)

PUPIL_WORDS = word_set(
    "student, students, pupil, pupils, child, children, learner, learners, Schüler, Schueler,"
    "Schülerin, SchülerInnen, Kind, Kinder, élève, élèves, enfant, enfants, alumno, alumna,"
    "alumnos, alumno/a, alumnado, estudiante, estudiantes, aluno, aluna, alunos, aluno/a,"
    "estudante, estudantes, criança, alunno, alunna, alunni, alunno/a, studente, studenti,"
    "leerling, leerlingen, elev, elever, oppilas, oppilaat, uczeń, uczniowie, žák, žáci, žiak,"
    "tanuló, öğrenci, ученик, ученики, учащийся, обучающийся, учень, μαθητής, alumne, učenik,"
    "siswa, murid, học sinh, mwanafunzi, disgybl, dalta, 学生, 學生, 児童, 生徒, 학생"
)
ADULT_WORDS = word_set(
    "teacher, aide, administrator, guardian, parent, proctor, relative, staff, assistant,"
    "teaching assistant, Lehrer, Lehrerin, Lehrkraft, enseignant, enseignante, professeur,"
    "profesor, profesora, maestro, maestra, docente, professor, professora, insegnante,"
    "leerkracht, nauczyciel, учитель, lärare, lærer, opettaja, ta, co-teacher, observer, admin,"
    "editingteacher, headteacher, principal, instructor"
)
# Rows that gradebooks put among the pupils. Google Classroom's are "Date" and "Points".
SUMMARY_WORDS = word_set(
    "date, due date, points, points possible, max points, class average, average, total, totals,"
    "grand total, Datum, Punkte, Summe, Gesamt, Anzahl, Durchschnitt,"
    "Kursdurchschnitt, moyenne, moyenne de la classe, effectif, fecha, puntos, promedio,"
    "media de la clase, data, pontos, média da turma, totale, totaal, razem,"
    "celkem, итого, всего, toplam, yhteensä, totalt"
)
# What a footer counts, and how one with a date begins.
_COUNTED = PUPIL_WORDS | word_set(
    "record, records, row, rows, entries, items, results, names, Datensätze, Einträge, Zeilen,"
    "enregistrements, lignes, registros, registos, filas, linhas"
)
_STAMPS = word_set(
    "updated, revised, edited, modified, created, printed, exported, generated, Stand, gedruckt,"
    "aktualisiert, erstellt, imprimé, édité, actualizado, atualizado, impreso, impresso"
)
# Not a word set, in which "n/a" would be the name Na.
_PLACEHOLDER = re.compile(
    r"[(\[]?(n/a|n\.a\.|t\.?b\.?[acd]\.?|unknown|vacant|\?+)[)\]]?|#[\w/¡¿]+[!?]?", re.IGNORECASE
)
_TITLE_WORDS = word_set(
    "class, classlist, list, roster, register, grade, year, room, school, report, export,"
    "exported, generated, printed, Klasse, Klassenliste, Liste, Schule, Grundschule, Schuljahr,"
    "students, pupils, children, names, élèves, alumnos, alunos, Schülerliste, Namensliste,"
    "teacher, Mr, Mrs, Ms, Miss, Frau, Herr, Mme,"
    "primary, elementary, reception, kindergarten,"
    "classe, école, clase, lista, curso, grupo, escuela, colegio, turma, escola"
)

_CLASS_WORDS = (
    "class, form, homeroom, Klasse, classe, clase, grupo, turma, klas, groep, klass, klasa, třída,"
    "trieda, osztály, luokka, sınıf, SINIF,"
    "класс, клас, τμήμα, clasa, razred, klasė, klase, kelas, lớp"
)
_GROUP_WORDS = word_set(
    "girls, boys, Mädchen, Jungen, Buben, filles, garçons, niñas, niños, chicas, chicos, meninas,"
    "meninos, femmine, maschi, meisjes, jongens, dziewczynki, chłopcy, девочки, мальчики, flickor,"
    "pojkar, absent, new, new pupils, new starters, morning, afternoon"
)
_NUMBERED_GROUPS = word_set(
    "table, group, team, row, year, grade, room, page, Tisch, Gruppe, Seite, groupe, mesa, gruppo"
)
_TITLE_WORDS |= word_set(_CLASS_WORDS + ", elenco, scuola, klassenlijst, список, школа, juf, term")
_TITLES_OR_NAMES = word_set("list, lista, room, grade, form, klas, klass, klasse, clase, curso")

_HEADINGS = {
    Kind.GIVEN: "first name, first names, first, given name, given names, given, forename,"
    "forenames, christian name, fname, Vorname, Vornamen, Rufname, prénom, prénoms,"
    "nombre de pila, primer nombre, primeiro nome, nome próprio, prenome, roepnaam, voornaam,"
    "förnamn, tilltalsnamn, fornavn, etunimi, kutsumanimi, eesnimi, imię, imiona, křestní jméno,"
    "keresztnév, utónév, prenume, vardas, vārds, nama depan, enw cyntaf, שם פרטי, الاسم الأول, 名",
    Kind.SPARE_GIVEN: "preferred name, preferred first name, preferred forename, known as,"
    "chosen name, voornamen, etunimet",
    Kind.INFIX: "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels, tussenv, tv,"
    "Namenszusatz",
    Kind.FAMILY: "last name, last, family name, family, surname, second name, lname, Nachname,"
    "Familienname, Zuname, nom de famille, apellido, apellidos, primer apellido, apellido 1,"
    "1er apellido, apellido paterno, sobrenome, sobrenomes, apelido, apelidos, último nome,"
    "nome de família, longName, Langname, cognome, cognom, cognoms, primer cognom, achternaam,"
    "familienaam, efternamn, etternavn, efternavn, sukunimi, perekonnanimi, nazwisko, příjmení,"
    "priezvisko, vezetéknév, családnév, nume de familie, prezime, priimek, pavardė, uzvārds,"
    "soyad, soyadı, SOYADI, фамилия, прізвище, презиме, επώνυμο, nama belakang, cyfenw, sloinne,"
    "שם משפחה, اسم العائلة, 姓",
    Kind.SECOND_FAMILY: "segundo apellido, apellido 2, 2º apellido, apellido materno, segon cognom",
    Kind.FULL: "full name, display name, vollständiger Name, nom complet, nombre completo,"
    "nome completo, nominativo, volledige naam, ФИО, ФИ, ПІБ, ονοματεπώνυμο, họ và tên, họ tên,"
    "nama lengkap, teljes név, lastfirst, שם מלא, الاسم الكامل, 姓名, 氏名, 성명",
    Kind.NAME: "name, names, Namen, nom, noms, nombre, nombres, nome, nomes, naam, namn, navn,"
    "nafn, nimi, jméno, meno, név, nume, numele, ime, ad, adı, ADI, isim,"
    "имя, ім'я, име, όνομα, nama,"
    "jina, enw, ainm, izena, emri, pangalan, שם, שם התלמיד,"
    "الاسم, اسم الطالب, نام, नाम, ชื่อ, 名前, 이름",
    Kind.CLASS: _CLASS_WORDS + ", class name, reg group, reg, registration group, tutor group,"
    "registration form, home group, roll class, division, libellé classe, klasse.name, unidad,"
    "stamgroep, oddział, כיתה, الصف, 班级, 班級, クラス, 組, 반",
    Kind.GROUP: "grade, group, year, year group, grade level, section, sezione, curso, niveau,"
    "Jahrgang, Gruppe, groupe, şube",
    Kind.ROLE: "role, roles, user type, account type, Rolle, rol, papel, função, ruolo, rola, роль",
    Kind.STATUS: "status, enrolment status, enrollment status, enroll status, enrolment,"
    "enrollment, enrollment state, roll status, account status, statut, état, situation, estado,"
    "estado matrícula, estado de la matrícula, situación, situação, situação da matrícula, stato,"
    "статус, durum, stav, tila",
    Kind.LEFT: "left, leaver, has left, withdrawn, inactive, archived, deleted, suspended,"
    "exit date, leaving date, leave date, date of leaving, date left, left on, end date, dol,"
    "withdrawal date, withdraw date, date withdrawn, Austritt, Austrittsdatum, Abgang,"
    "Abgangsdatum, Entlassdatum, abgemeldet, ausgetreten, date de sortie, date sortie, sortie,"
    "date de radiation, date radiation, radié, baja, fecha de baja, fecha baja, data de saída,"
    "data di uscita, data ritiro, ritirato, uitschrijfdatum, datum uitschrijving, einddatum,"
    "uitgeschreven, slutdatum, data odejścia, дата выбытия, выбыл",
    Kind.ACTIVE: "active, is active, enabled, enabledUser, enrolled, on roll, current, aktiv,"
    "actif, activo, ativo, attivo, actief, aktywny",
    Kind.TEST: "test account, is test, test user, is test account, is test student, Testkonto",
    Kind.ONEROSTER: "sourcedId",
    Kind.ID: "id, no, nr, number, número, username, login, user id, sis id,"
    "sis user id, id number, upn, admission number, admission no, adno, INE, Nº Id. Escolar, NIA,"
    "matrícula, matricola, codice fiscale, leerlingnummer, Nummer, PESEL, personnummer, externKey",
    Kind.EMAIL: "email, email address, courriel, correo",
    Kind.BIRTH: "date of birth, dob, birthday, birth date, Geburtsdatum, date de naissance,"
    "date naissance, né le, fecha de nacimiento, data de nascimento, data di nascita,"
    "geboortedatum, data urodzenia, дата рождения",
    Kind.REMARK: "notes, note, comment, comments, remarks, Bemerkung, Bemerkungen, remarque,"
    "remarques, observaciones, observações, opmerking, opmerkingen, uwagi, примечание",
    Kind.OTHER: "age, gender, sex, grades, level, middle name, Geschlecht, sexe, sexo, sesso,"
    "contact, contact name, parent name, guardian name,"
    "geslacht, nom d'usage, отчество, по батькові",
}
_KINDS = {word: kind for kind, words in _HEADINGS.items() for word in word_set(words)}
_KINDS |= dict.fromkeys(PUPIL_WORDS, Kind.PUPIL)
# "Student's first name", "Nom de l'élève" and "Nome do aluno" say whose name it is.
_WHOSE = re.compile(
    r"^(students?|pupils?|childs?|learners?|schuler|legal|leerling|elevens?|oppilaan|ogrenci|tanulo)"
    r"|(of(the)?(student|pupil|child)|des(schulers|kindes)|(del)?(eleve|enfant)"
    r"|(del?|dela)?(alumn[oa]a?|estudiante)|(d[oa]a?)?(alun[oa]a?|estudante|crianca)"
    r"|(dell?o?)?(alunn[oa]a?|studente)|(van)?(de)?leerling|ucznia|zaka|elevului|siswa"
    r"|ученика|учащегося|обучающегося|ребенка|учня|μαθητη)$"
)
_SCHOOL_YEAR = re.compile(r"(\w+ )?20\d\d([-/–](20)?\d\d)?")  # "Autumn 2026"
_AND = word_set("and, und, et, y, e, i, en, och, og, ja, a, ve, și, и, та, και")
_ONLY_AND = ("and", "&", "+", "und", "et")  # The others also join surnames: Ortega y Gasset.
_GIVEN_NAMES = word_set("ad, adi, ime, nimi, jina, meno, nama")
_ALSO_NAMES = (
    PUPIL_WORDS | _GIVEN_NAMES | word_set("first, last, given, family, nome, reg, klas, age")
)


def _kind(cell: str) -> Kind | None:
    word = squash(re.sub(r"\(.*?\)", "", cell))
    return _KINDS.get(word) or _KINDS.get(_WHOSE.sub("", word))


def heading_kind(cell: str) -> Kind | None:
    if len(cell) > 60:
        return None
    return _kind(cell) or (Kind.FULL if _joins_name_parts(cell) else None)


def _joins_name_parts(cell: str) -> bool:
    """True for "Cognome e nome" and "Last name, first name", in any of the languages."""
    words = [squash(word) for word in re.findall(r"\w+", cell.replace("Vor- ", "Vorname "))]
    kinds = [_KINDS.get(word) for word in words if word not in _AND and _WHOSE.sub("", word)]
    parts = {Kind.GIVEN, Kind.FAMILY, Kind.NAME}
    # "Preferred last name" has a word of no kind, and "Last, Adi" has only words that are names.
    return (
        len(set(kinds)) > 1
        and all(kind in parts for kind in kinds)
        and not _ALSO_NAMES.issuperset(words)
    )


def could_be_a_child(headings: list[str]) -> bool:
    """True for headings that are also names: "Child" or "Child, Reg", but not "Last, First"."""
    words = set(map(squash, headings))
    return (
        bool(words)
        and words <= _ALSO_NAMES
        and words not in ({"first", "last"}, {"given", "family"})
    )


def could_be_a_given_name(heading: str) -> bool:
    return squash(heading) in _GIVEN_NAMES


def is_group(line: str) -> bool:
    """True for "Girls", "Table 2" and "Class 3A", which head a part of a list."""
    first, _, rest = line.strip("-=*#: ").partition(" ")
    if squash(re.sub(r"\(?\d+\)?", "", line)) in _GROUP_WORDS:
        return True
    numbered = squash(first) in _NUMBERED_GROUPS and re.fullmatch(
        r"\d+\w?( ?(of|/) ?\d+)?|[A-Z]", rest
    )
    coloured = re.fullmatch(r"\w+ (group|table|team)", line.rstrip(":"))
    return bool(numbered or coloured or class_heading(line))


def is_label(line: str) -> bool:
    """True for "Late:", "Teacher: Ms Roe" and "Mrs Roe", which name no child."""
    label, colon, rest = line.partition(":")
    if colon:
        return not rest or squash(label) in ADULT_WORDS | _TITLE_WORDS | SUMMARY_WORDS
    dated = re.search(r"\b20\d\d\b", line) is not None and squash(line.split()[0]) in _TITLE_WORDS
    return dated or re.match(r"(Mrs?|Ms|Mme)\.? \w", line) is not None


def class_heading(line: str) -> str:
    """The "3A" of "Class 3A:", or nothing."""
    first, _, rest = line.strip("-=*#: ").partition(" ")
    if re.fullmatch(r"\d{1,2} ?[^\W\d]", whole := line.rstrip(":")):
        return whole
    is_class = _KINDS.get(squash(first)) is Kind.CLASS
    if rest.isalpha() and could_be_a_child([first]):  # "Klas B"
        return ""
    return rest if is_class and re.fullmatch(r"\w{0,3}\d\S*( \w)?|\w", rest) else ""


def is_title(line: str) -> bool:
    """True for "Class 3A" or "Spring list:", but never for a child called Anna List."""
    if re.fullmatch(r"[^\W\d]+, [^\W\d]+", line):  # "List, Anna"
        return False
    words = [squash(word) for word in line.split()]
    titles = sum(word in _TITLE_WORDS for word in words)
    if (
        titles == 1
        and words[0] in _TITLES_OR_NAMES
        and re.fullmatch(r"[^\W\d]+( [^\W\d]{2,})?", line)
    ):
        return words == ["list"]  # "Klas Berg" and "List Anna" are children.
    lower_case = not line.islower() and not _TITLE_WORDS.isdisjoint(line.split())
    hint = titles > 1 or lower_case or re.search(r"\d|['’]s ", line) is not None
    return (
        line.endswith(":")
        or re.match(r"[^\W\d]+:", line) is not None
        or line.startswith("#")
        or is_group(line)
        or _SCHOOL_YEAR.fullmatch(line) is not None
        or words[0] in _TITLE_WORDS
        or (titles > 0 and hint)
        or re.fullmatch(r"\d{1,2} ?[A-Za-z]|\d{4}[-/. \d]*", line) is not None
    )


def is_summary(cell: str) -> bool:
    """True for "Points", "Total: 27", "27 pupils", "6 records found" and "Updated 3 Sept"."""
    word = squash(cell)
    number = re.match(r"\W*\d+ ?([^\W\d]+)(?:\(s\))?(?: [a-z ]+)?\W*$", cell)
    counted = (word[:1].isdigit() and word.lstrip("0123456789") in PUPIL_WORDS) or (
        number is not None and squash(number[1]) in _COUNTED
    )
    stamp = re.match(r"\W*(?:last )?(\w+).*\d", cell, re.IGNORECASE)
    stamped = stamp is not None and squash(stamp[1]) in _STAMPS
    label = word.rstrip("0123456789")
    totalled = label.startswith("total") and label.removeprefix("total") in PUPIL_WORDS
    return counted or stamped or totalled or label in SUMMARY_WORDS


def is_placeholder(cell: str) -> bool:
    """True for "n/a", "TBC" and a spreadsheet's "#REF!"."""
    return _PLACEHOLDER.fullmatch(cell) is not None


def is_odd_name(name: str) -> bool:
    """True for "Dev and Esme" and "Ana #N/A"."""
    return any(word in _ONLY_AND or is_placeholder(word) for word in name.split())


def last_names_of_row(text: str, fewest_words: int) -> list[str]:
    """The names in "Dev and Esme." or "and Esme". Those before have `fewest_words` or more."""
    parts = re.sub(r"(?<=\w{3})\.$", "", text).split()
    for at, word in enumerate(parts[:-1]):
        before, after = parts[:at], parts[at + 1 :]
        whole = not before or min(len(before), len(after)) >= fewest_words
        if word in _ONLY_AND or (word.islower() and squash(word) in _AND and whole):
            return [" ".join(name) for name in (before, after) if name]
    return [" ".join(parts)]
