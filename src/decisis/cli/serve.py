"""decisis serve"""

import signal
import sys
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated

import typer

from decisis.cli.option_groups import Values, given, settings_group
from decisis.cli.render.terminal import say
from decisis.cli.review.database import DATABASE_VARIABLE
from decisis.errors import InputError, require_extra
from decisis.server.settings import Limits

DEMO_WORKSPACE = Path("workspace")
_LIMITS = settings_group(
    Limits, max_body_mb=float, max_upload_gb=float, max_batch=int, max_queue=int
)


def _option(description: str, *flags: str, envvar: str | None = None) -> typer.models.OptionInfo:
    return typer.Option(*flags, help=description, envvar=envvar, show_default=False)


def serve(
    models: Annotated[
        list[Path] | None, typer.Argument(help="Model files, or law:cn.", metavar="MODEL")
    ] = None,
    index: Annotated[
        list[Path] | None, _option("An index to search and browse; repeatable.")
    ] = None,
    review: Annotated[
        str | None,
        _option("The review database of the first subject MODEL.", envvar=DATABASE_VARIABLE),
    ] = None,
    workspace: Annotated[
        Path | None, _option("A folder of models to serve, where the page can train more.")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help=f"Add the demo models, law:cn and ./{DEMO_WORKSPACE}.")
    ] = False,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    host: Annotated[str, typer.Option(help="Any but loopback needs --tokens.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5000,
    tokens: Annotated[
        Path | None, _option("The file that `decisis token` writes.", envvar="DECISIS_TOKEN_FILE")
    ] = None,
    tls_certificate: Annotated[Path | None, _option("A PEM certificate, to serve HTTPS.")] = None,
    tls_key: Annotated[Path | None, _option("The certificate's key.")] = None,
    statute: Annotated[Path | None, _option("The law by article, to show its text.")] = None,
    ranges: Annotated[Path | None, _option("A table of statutory ranges to use instead.")] = None,
    provinces: Annotated[Path | None, _option("Provinces' own figures for the tiers.")] = None,
    *,
    limits: Annotated[Values, _LIMITS],
) -> None:
    """Serve models through a REST API and a web page."""
    require_extra("serve", "fastapi", "The service")
    from decisis.review.database import ReviewDatabase
    from decisis.server.app import build_app
    from decisis.server.demo import add_demos
    from decisis.server.listener import Listener
    from decisis.server.refreshing import finish_interrupted
    from decisis.server.registry import Registry
    from decisis.server.scratch import remove_abandoned_scratch
    from decisis.server.tokens import read_tokens
    from decisis.server.watched_file import WatchedFile

    workspace = workspace or (DEMO_WORKSPACE if demo else None)
    if workspace:
        remove_abandoned_scratch(workspace)
    elif not models:
        raise InputError("Name a model file or law:cn to serve, or try --demo.", "bad-setting")
    callers = WatchedFile(tokens, read_tokens) if tokens else None
    if callers and not callers.value:
        cause = f"{tokens} holds no token. Add one: decisis token NAME --tokens {tokens}"
        raise InputError(cause, "bad-setting")
    law = given(statute=statute, ranges=ranges, provinces=provinces)
    registry = Registry(Limits.parse(limits), callers, workspace, law)
    listener = Listener.bind(host, port, bool(tokens), tls_certificate, tls_key)

    with ExitStack() as stack, closing(registry):
        for path in models or ():
            registry.add_model(path)
        if review:
            registry.add_review(ReviewDatabase(review))
        for path in index or ():
            registry.add_index(path)
        registry.add_workspace()
        registry.resume()
        finish_interrupted(registry)
        if demo:
            add_demos(registry, Path(stack.enter_context(TemporaryDirectory())))
        server = listener.server(build_app(registry))
        say(f"Serving {', '.join(registry.models) or 'no model yet'} at {listener.url}")
        if browser:
            Thread(target=webbrowser.open, args=[listener.url], daemon=True).start()
        # Uvicorn raises the signal again once stopped. Exit normally, to delete temporary files.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run([listener.socket])
