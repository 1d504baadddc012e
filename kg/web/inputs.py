"""The parameters that pages and the API share. The functions are async only to spare each a thread."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request

from kg.web.answers import Answers

Text = Annotated[str, Query(max_length=1000, description="A code, a name, a part, or what you saw on site.")]
Lang = Annotated[Literal["en", "zh"], Query(description="Quotes in this language come first.")]


async def _answers(request: Request) -> Answers:
    answers: Answers = request.app.state.answers
    return answers


async def _filters(
    type: Annotated[str | None, Query(description="An accident type, such as collapse.")] = None,
    phase: Annotated[str | None, Query(description="erection, climbing, lifting, dismantling or maintenance.")] = None,
    province: Annotated[str | None, Query(description="湖南 or Hunan.")] = None,
    since: Annotated[str | None, Query(description="From this day or year.")] = None,
    until: Annotated[str | None, Query(description="Up to and including this day or year.")] = None,
    tower_crane: Annotated[bool, Query(description="Only accidents with a tower crane.")] = False,
    party: Annotated[str | None, Query(description="Only where an organisation's name contains this.")] = None,
    risk_class: Annotated[
        str | None, Query(alias="class", description="material, human, management or environment.")
    ] = None,
    structural: Annotated[bool, Query(description="Only the 23 structural risks.")] = False,
) -> dict[str, Any]:
    return {name: value for name, value in dict(locals()).items() if value}


Source = Annotated[Answers, Depends(_answers)]
Filtered = Annotated[dict[str, Any], Depends(_filters)]
