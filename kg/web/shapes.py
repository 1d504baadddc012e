"""The shapes that the OpenAPI description gives. Answers may hold more fields."""

from typing import Literal

from pydantic import BaseModel, Field


class Problem(BaseModel):
    detail: str = Field(description="The cause and the remedy.")


class Named(BaseModel):
    code: str
    name: str
    name_zh: str


class Quote(BaseModel):
    quote: str = Field(description="The sentence.")
    text: str = Field(description="The phrase, which starts at `at` in the sentence.")
    at: int
    status: Literal["present", "probable"]
    confidence: float
    finding: str = Field(description="/passage/{finding} shows it in its report.")
    report: str
    source: str
    page: int | None


class Neighbour(Named):
    accidents: int = Field(description="Those that state the link.")
    evidence: list[Quote]


class Base(BaseModel):
    accidents: int
    tower_crane_accidents: int


class Rating(BaseModel):
    tier: str | None = Field(description="Null where the evidence is too thin.")
    score: float
    low: float
    high: float


class RiskAnswer(BaseModel):
    code: str | None = Field(description="Null with no good match; see `candidates`.")
    matched_by: Literal["code", "wording", "model"] | None
    candidates: list[Named]
    accidents: int | None
    base: Base | None = Field(None, description="What `accidents` is out of.")
    few: bool = Field(False, description="It rests on one or two accidents.")
    causes: list[Neighbour]
    consequences: list[Neighbour]
    evidence: list[Quote]
    resilience: Rating | None = None


class Decision(BaseModel):
    decision: Literal["accept", "reject", "recode", "undo"]
    code: str = Field("", description="The new code, for `recode`.")
