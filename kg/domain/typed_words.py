"""Words that a user typed, to be found in a report however they are spaced or punctuated."""

import re
import unicodedata

from kg.domain.language import simplified


class TypedWords:
    """`GB/T 5031` finds `GB／T5031`. The pattern holds only letters and digits of the text, and suits Java too."""

    def __init__(self, text: str) -> None:
        self.text = text
        plain = simplified(unicodedata.normalize("NFKC", text)).lower()
        self.pieces: list[str] = re.findall(r"\d+|[a-z]+|[^\W\d_a-z]+", plain)
        self.pattern = r"[\W_]{0,3}".join(self.pieces)

    def span_in(self, text: str) -> tuple[int, int] | None:
        """Their first place, preferring one where they stand as whole words."""
        patterns = (f"(?<![a-z0-9]){self.pattern}(?![a-z0-9])", self.pattern) if self.pieces else ()
        return next((found.span() for each in patterns if (found := re.search(each, text, re.IGNORECASE))), None)
