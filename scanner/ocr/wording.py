"""From the phrases printed around a grid to its label, by the words that magazines use in English and Japanese.

A phrase that fits no pattern gives nothing: it may be a title, the rules or a page number.
"""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from scanner.model.label import Label
from solver.genres import GENRES

LEVELS = (
    "beginner|beginners|novice|starter|warm-up|elementary|basic|simple|easy|gentle|mild|light|relaxed|"
    "casual|normal|regular|standard|average|medium|middling|moderate|intermediate|tricky|hard|harder|"
    "tough|difficult|challenging|challenger|demanding|advanced|expert|master|extreme|fiendish|devilish|"
    "diabolical|deadly|brutal|evil|insane|severe|nightmare|genius|trivial"
)
JAPANESE_LEVELS = (
    "らくらく|おてごろ|たいへん|アゼン|ハバネロ|かんたん|カンタン|簡単|やさしい|易しい|ふつう|"
    "普通|むずかしい|難しい|超難問|難問|激辛|辛口|中辛|甘口|入門|初級|中級|超上級|最上級|"
    "上級"
)
MOST_WORDS = 12  # in a phrase; more is prose
MOST_PLAIN_WORDS = 2  # the same, of those in small letters that are no words of a label
LONGEST_NAME = 40  # characters
NEAR_LEVEL = 0.8  # the likeness at which a misread word is taken for one of LEVELS

BREAK = "\t"  # between phrases
STARS = r"[★☆✦✧◆◇●○*](?: ?[★☆✦✧◆◇●○*])*"
DIGITS = r"(\d{1,5}(?:-\d{1,3})?[A-Za-z]?)(?![A-Za-z\d]|[.:,]\d| ?[x×] ?\d| ?min|分)"
NUMBER_WORD = "|".join(
    ["n[o0°]", "nr", "number", "puzzle", "problem", "grid", "answer", "solution", "q", *GENRES]
)
NUMBER = re.compile(
    rf"(?:(?<![a-z])(?:{NUMBER_WORD})[.,:_]?|#|問題|[第問]|解答|答え?|へやわけ|ひとりにしてくれ)\s*{DIGITS}問?",
    re.I,
)
BARE_NUMBER = re.compile(
    rf"(?:^|(?<=\t))[ /|·•:-]*[(\[【〔]? ?{DIGITS} ?[.,:)\]】〕]?(?= *(?:$|[\t/|·•・–—-]))"
)
ENDS = (
    r"(?=\s*(?:$|[\t/|,;()\[\]·•★☆#]| [-–—] |(?i:difficulty|level|rating|no\.)(?![a-z])|難易度|難度|レベル))"
)
WIDE_SLASH = r"[ /]*[ノプ〆](?![ァ-ー]{2})|[ノプ〆]"  # as Tesseract reads it
BULLET = r" ?[@©®•eo] ?(?=[^\x00-\x7f])"  # the same, for ●
AUTHOR = re.compile(
    r"(?:(?<![a-z])(?:(?:author|setter|constructor|designer|creator|composer|compiler)(?:\s*[:;.]|\s)"
    r"|(?:(?:puzzle|set|made|created|composed|designed|constructed|compiled|written) )?(?P<by>by)(?:\s*:|\s))"
    rf"|(?:作者|出題者?|制作|作成者?)\s*[:/・●]?|作(?:{WIDE_SLASH}|{BULLET}|\s*[:;/・●]|\s))"
    rf"\s*(?P<name>[^\t]+?){ENDS}",
    re.I,
)
AUTHOR_BEFORE = re.compile(r"(?P<name>[^\s/|(]+) ?[・/]? ?作(?=[)\s]|$)")
KEYED_LEVEL = re.compile(
    r"(?:(?<![a-z])(?:difficulty(?: level)?|level|rating|grade)(?![a-z])|難易度|難度|レベル)\s*[:;.]?\s*"
    rf"({STARS}|\d+(?:[./]\d+)?|(?:(?:very|extra|super) )?[^\W\d_]+)",
    re.I,
)
LEVEL = re.compile(
    rf"(?<![a-z])(?:(?:very|extra|super)[ -]?)?(?:{LEVELS})(?![a-z])|{JAPANESE_LEVELS}|{STARS}",
    re.I,
)
FILLER = re.compile(rf"\d+ ?[x×] ?\d+|{'|'.join(GENRES)}|へやわけ|ひとりにしてくれ|puzzle", re.I)
LABEL_WORD = re.compile(rf"{LEVELS}|{NUMBER_WORD}|by|author|level|difficulty|very|of|the")
JAPANESE_PROSE = re.compile(r"[ぁ-ん][。、]|[ぁ-んァ-ー一-鿿]{25}")
#: The end of what stands before a "by" that names no setter: a sentence's word, or a credit for something else.
OTHER_CREDIT = re.compile(
    r"(?<![\w'’])([a-z]+|(?i:[a-z]{3,}ed|photo(graph)?s?|illustrations?|art|cover|text|words|drawn)) $"
)
NAME = re.compile(r"\w[\w .'’&・ー-]*")


def label_of(phrases: Sequence[str]) -> Label:
    """The label in these phrases, which come line by line. Each field takes its words out of the text."""
    kept = [unicodedata.normalize("NFKC", each) for each in phrases if not is_prose(each)]
    text = FILLER.sub(lambda found: BREAK if found[0][0].isdigit() else found[0], BREAK.join(kept))
    author, text = _author(text)
    difficulty, text = _keyed_level(text)
    number, text = _keyed_number(text)
    text = FILLER.sub("", text)
    if difficulty is None:
        difficulty, text = _bare_level(text)
    return Label(number or _bare_number(text), author, difficulty)


def is_prose(phrase: str) -> bool:
    """Whether the phrase is part of a sentence, in which "level" and "by" are just words."""
    plain = [word for word in re.findall(r"(?<!\S)[a-z]{2,}\b", phrase) if not LABEL_WORD.fullmatch(word)]
    return (
        len(phrase.split()) > MOST_WORDS
        or len(plain) > MOST_PLAIN_WORDS
        or bool(JAPANESE_PROSE.search(phrase))
    )


def is_bare_number(phrase: str) -> bool:
    return BARE_NUMBER.search(unicodedata.normalize("NFKC", phrase)) is not None


def has_keyed_number(phrases: Sequence[str]) -> bool:
    """Whether a word such as "No." says that a number is the puzzle's."""
    return _keyed_number(unicodedata.normalize("NFKC", BREAK.join(phrases)))[0] is not None


def _in_a_sentence(found: re.Match[str]) -> bool:
    """Whether a key word follows a plain word, as in "the next level". With a colon after it, it does not."""
    before = found.string[: found.start()].rpartition(BREAK)[2]
    return not re.search("[:;]", found[0]) and not _is_heading(before) and bool(OTHER_CREDIT.search(before))


def _without(found: re.Match[str]) -> str:
    return found.string[: found.start()] + BREAK + found.string[found.end() :]


def _author(text: str) -> tuple[str | None, str]:
    for found in (*AUTHOR.finditer(text), *AUTHOR_BEFORE.finditer(text)):
        name, before = found["name"].strip(" .:"), text[: found.start()].rpartition(BREAK)[2]
        # "by" is a common word: in "Prices by region", neither side of it looks like a heading.
        in_prose = found.groupdict().get("by") and name.islower() and (" " in name or not _is_heading(before))
        in_prose = in_prose or _in_a_sentence(found) or (BREAK in found[0] and found[0].startswith("by"))
        if NAME.fullmatch(name) and len(name) <= LONGEST_NAME and len(name.split()) <= 4 and not in_prose:
            return name, _without(found)
    return None, text


def _is_heading(phrase: str) -> bool:
    """Whether the phrase holds no words but those of a label."""
    for pattern in (NUMBER, KEYED_LEVEL, LEVEL, FILLER):
        phrase = pattern.sub("", phrase)
    return not re.search(r"[^\W\d_]", phrase)


def _keyed_level(text: str) -> tuple[str | None, str]:
    """An unusual word counts only after a colon, or where it and its key are all of a capitalized phrase."""
    for found in KEYED_LEVEL.finditer(text):
        known = _respelt(found[1]) or (found[1] if LEVEL.fullmatch(found[1]) else None)
        if found[0].isascii() and not re.search("[:;]", found[0]):
            ends = re.match(ENDS + r"|\s+(?i:by|author)\b", text[found.end() :])
            unusual = not known and found[1].isalpha()
            if _in_a_sentence(found) or not ends or (found[0][0].islower() and not known):
                continue
            if unusual and (found[1].islower() or BREAK in found[0]):
                continue
        return known or found[1], _without(found)
    return None, text


def _bare_level(text: str) -> tuple[str | None, str]:
    """A level that stands on its own. In a sentence, "hard" is just a word."""
    for found in LEVEL.finditer(text):
        before = re.split(r"[\t/|(·•,–—:-]", text[: found.start()])[-1]
        after = re.split(r"[\t/|)·•,–—-]", text[found.end() :])[0]
        if _is_heading(before + after) and found[0] not in "*●○◆◇":
            return re.sub(r"(?i)^(very|extra|super)(?=\w)", r"\1 ", found[0]), _without(found)
    for found in re.finditer(r"(?:^|(?<=\t))\W*([A-Za-z]{5,})\W*(?=$|\t)", text):
        if level := _respelt(found[1]):
            return level, _without(found)
    return None, text


def _respelt(word: str) -> str | None:
    """The level that a word is one slip away from, in the word's case."""
    near = get_close_matches(
        word.lower(), [each for each in LEVELS.split("|") if abs(len(each) - len(word)) < 2], 1, NEAR_LEVEL
    )
    if not near or len(word) < 5 or word.lower().startswith(near[0]):
        return None
    return near[0].upper() if word.isupper() else near[0] if word.islower() else near[0].title()


def _keyed_number(text: str) -> tuple[str | None, str]:
    """Not that of "Answer on page 60", or of "see No. 4 above"."""
    for found in NUMBER.finditer(text):
        if not re.search(r"(?<!\w)[a-z]{2,} $", text[: found.start()]):
            return found[1], _without(found)
    return None, text


def _bare_number(text: str) -> str | None:
    """Of several, such as the numbers of a grid's columns, none can be trusted."""
    numbers = {found[1] for found in BARE_NUMBER.finditer(text)}
    return numbers.pop() if len(numbers) == 1 else None
