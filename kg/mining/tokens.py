"""A text becomes tokens, each with the part that it plays in a phrase. Synonyms get one key."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import spacy

from kg.domain.language import HAN
from kg.domain.tables import shipped, split

_LONGEST_ENGLISH_ENTRY = 4
# jieba's tags for people, places and organisations.
_NAME_TAGS = ("nr", "ns", "nt")
# High enough that an entry beats any way of cutting it up.
_ENTRY_FREQUENCY = 100_000


class Token(NamedTuple):
    key: str
    # As it is shown: English keys are stems.
    form: str
    # One of lexicon.tsv's kinds, or `word` for any other that carries meaning.
    kind: str
    start: int
    end: int


def tokens_of(text: str, language: str) -> list[Token]:
    return list(_chinese(text) if language == "zh" else _english(text))


@cache
def stem(word: str) -> str:
    """One key for slip, slips, slipped and slipping. A blank spaCy pipeline has no lemmatiser."""
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    bare = re.sub(r"(?:ing|(?<!e)ed)$", "", word)
    if bare != word and re.search("[aeiouy]", bare):
        # A short stem that did not double its last letter has lost an e: taped is tape, and tapped is tap.
        word = f"{bare}e" if _is_short(bare) else re.sub(r"(?<=..)([bdgmnprt])\1$", r"\1", bare)
    return word[:-1] if word.endswith("e") and not _is_short(word[:-1]) else word


def _is_short(word: str) -> bool:
    return bool(re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word))


def _english_key(words: str) -> str:
    return " ".join(map(stem, re.split("[ -]", words)))


@cache
def _lexicon(language: str) -> dict[str, tuple[str, str, str]]:
    """The key, form and kind of each wording."""
    key = _english_key if language == "en" else str
    return {
        key(wording): (key(row["word"] or wording), row["word"] or wording, row["kind"])
        for row in shipped("lexicon")
        if row["language"] == language
        for wording in split(f"{row['word']};{row['variants']}")
    }


@cache
def _english_pipeline() -> Any:
    return spacy.blank("en")


def _english(text: str) -> Iterator[Token]:
    lexicon = _lexicon("en")
    shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    words = [word for word in _english_pipeline().tokenizer(text) if word.text != "-"]
    stems = [stem(word.lower_) for word in words]
    at = 0
    while at < len(words):
        word = words[at]
        sizes = range(min(_LONGEST_ENGLISH_ENTRY, len(words) - at), 0, -1)
        size = next((size for size in sizes if " ".join(stems[at : at + size]) in lexicon), 1)
        entry = lexicon.get(" ".join(stems[at : at + size]))
        opens = at == 0 or words[at - 1].is_space or words[at - 1].text in ".!?:)"
        # A capital marks a name, unless it only opens a sentence.
        before_capital = not entry and at + 1 < len(words) and words[at + 1].is_title
        if not word.is_alpha and not entry:
            entry = "", "", "break"
        elif word.text[0].isupper() and not shouted and not (entry and word.is_upper) and (not opens or before_capital):
            entry = "", "", "stop"
        elif entry and entry[0] == stems[at] and entry[2] == "term":
            # No synonym, so it keeps its ending: "not guarded".
            entry = entry[0], word.lower_, entry[2]
        last = words[at + size - 1]
        kind = "stop" if word.is_stop or word.like_num or len(word) < 3 else "word"
        key, form, kind = entry or (stems[at], word.lower_, kind)
        yield Token(key, form, kind, word.idx, last.idx + len(last))
        at += size


@cache
def _chinese_pipeline() -> tuple[Any, dict[str, str]]:
    """The pipeline, and the part of speech of each word in jieba's dictionary."""
    import jieba

    # A segmenter of our own leaves a caller's jieba alone. Built this way it neither logs nor caches in /tmp.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    with segmenter.get_dict_file() as file:
        cells = file.read().decode().split()
    lexicon = _lexicon("zh")
    for wording in lexicon:
        if len(wording) > 1:
            segmenter.add_word(wording, _ENTRY_FREQUENCY)
    pipeline: Any = spacy.blank("zh")
    # Naming jieba in spaCy's config would load the shared segmenter too.
    pipeline.tokenizer.segmenter, pipeline.tokenizer.jieba_seg = "jieba", segmenter
    return pipeline, dict(zip(cells[::3], cells[2::3], strict=True))


def _chinese(text: str) -> Iterator[Token]:
    (pipeline, tags), lexicon = _chinese_pipeline(), _lexicon("zh")
    for word in pipeline.tokenizer(text):
        for part, start in _negator_apart(word.text, word.idx, tags):
            end, tag = start + len(part), tags.get(part, "")
            if part in lexicon:
                yield Token(*lexicon[part], start, end)
            elif not re.fullmatch(f"[{HAN}]+", part):
                yield Token(part, part, "stop" if part.isalnum() else "break", start, end)
            else:
                # A word that no dictionary has is nearly always a name.
                is_name = not tag or tag.startswith(_NAME_TAGS) or text.startswith(("公司", "集团"), end)
                means = len(part) > 1 and not is_name and not word.is_stop and tag[0] in "nvalibj"
                yield Token(part, part, "word" if means else "stop", start, end)


def _negator_apart(word: str, start: int, tags: dict[str, str]) -> list[tuple[str, int]]:
    """jieba takes 未系 and 未经 for words."""
    lexicon = _lexicon("zh")
    joined = len(word) > 1 and word[0] in "未不无" and (word not in tags or word[0] == "未" or word[1:] in lexicon)
    return [(word[0], start), (word[1:], start + 1)] if joined and word not in lexicon else [(word, start)]
