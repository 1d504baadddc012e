"""Words that a user typed, to be found in a text however they are spaced or punctuated."""

import re
import unicodedata

from kg.domain.language import simplified


class TypedWords:
    """`GB/T 5031` finds `GB／T5031`, and `rop` finds rope but not improper.

    The pattern holds only the letters and digits of what was typed, and suits Java too.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        plain = simplified(unicodedata.normalize("NFKC", text)).lower()
        self.pieces: list[str] = re.findall(r"\d+|[a-z]+|[^\W\d_a-z]+", plain)
        # A number matches only whole: GB/T 50319 is another standard, and 1.5 is not 15.
        spaced = [rf"(?<!\d){piece}(?!\d)" if piece.isdigit() else piece for piece in self.pieces]
        self.pattern = r"[\W_]{0,9}".join(spaced)
        if re.match("[a-z]", self.pattern):
            self.pattern = f"(?<![a-z]){self.pattern}"

    def span_in(self, text: str) -> tuple[int, int] | None:
        """Their first place, preferring one where the last word is whole."""
        patterns = (f"{self.pattern}(?![a-z0-9])", self.pattern) if self.pieces else ()
        return next((found.span() for each in patterns if (found := re.search(each, text, re.IGNORECASE))), None)
