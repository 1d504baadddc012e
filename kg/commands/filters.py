"""The filters that every analysis takes."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

_OPTIONS = {
    "type": (str | None, typer.Option("--type", help="Only this accident type, such as collapse.")),
    "phase": (str | None, typer.Option(help="Only erection, climbing, lifting, dismantling or maintenance.")),
    "province": (str | None, typer.Option(help="Only this province.")),
    "since": (str | None, typer.Option(metavar="DATE", help="From this day or year.")),
    "until": (str | None, typer.Option(metavar="DATE", help="Up to and including this day or year.")),
    "tower_crane": (bool, typer.Option("--tower-crane", help="Only accidents with a tower crane.")),
    "party": (
        str | None,
        typer.Option(metavar="NAME", help="Only where an organisation's name contains this."),
    ),
    "risk_class": (
        str | None,
        typer.Option("--class", help="Only material, human, management or environment risks."),
    ),
    "structural": (bool, typer.Option("--structural", help="Only the 23 structural risks, B1 to J3.")),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the filter options. They reach its `filters` parameter as keywords for the interface."""

    @wraps(command)
    def with_filters(**options: Any) -> None:
        filters = {name: options.pop(name) for name in _OPTIONS}
        command(filters=filters, **options)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "filters"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if kind is bool else None,
            annotation=Annotated[kind, option],
        )
        for name, (kind, option) in _OPTIONS.items()
    ]
    vars(with_filters)["__signature__"] = inspect.Signature([*own, *added])
    with_filters.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
    return with_filters
