"""serve."""

from typing import Annotated

import typer

from kg.commands.options import Lang, opened
from kg.commands.output import print_line
from kg.domain.words import sentence

app = typer.Typer(rich_markup_mode=None)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="KG_TOKEN", help="Demand this token. Off loopback, one is made if need be.")
    ] = None,
    lang: Annotated[Lang | None, typer.Option(help="The pages' first language; by default, the browser's.")] = None,
) -> None:
    """Serve the lookup pages and the JSON API.

    Example: kg serve --port 8000
    """
    from kg.web.server import Site

    with opened() as graph, Site(graph, host, port, token, lang and lang.value) as site:
        print_line(sentence("web.serving", lang or "en", {"url": site.link}))
        if site.exposed:
            print_line(sentence("web.exposed", lang or "en"))
        site.run()
