"""`karuta serve`."""

import logging
import socket
import webbrowser
from dataclasses import replace
from threading import Thread

import click

from trainer.config import Config

_THREADS = 6


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8100,
    show_default=True,
    help="Port to listen on; 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Serve the app and open it in the browser."""
    # Imported here, so that the other commands start quickly.
    import waitress

    from trainer.app import create_app
    from trainer.cli.database import refusals_in_one_line
    from trainer.formats.archives import MAX_ARCHIVE_BYTES
    from trainer.web.address import network_address

    everywhere = host in ("0.0.0.0", "::")
    config = replace(Config.from_environment(), listens_everywhere=everywhere)
    listener = _listen(host, port)
    with refusals_in_one_line():
        app = create_app(config)
    shown = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    port = listener.getsockname()[1]
    url = f"http://{shown}:{port}/"
    click.echo(f"Karuta Trainer is at {url} (Ctrl+C stops it)")
    click.echo(f"Data folder: {config.data_dir}")
    if others := config.public_url or (everywhere and network_address(port)):
        click.echo(f"Other devices reach it at {others}/")
    if not no_browser:
        # Opening a text-mode browser blocks until it quits.
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    # A short queue is normal while clips are fetched ahead.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=_THREADS,
        # Just past the app's largest limit, it explains; far past it, nothing is even buffered.
        max_request_body_size=2 * MAX_ARCHIVE_BYTES,
        _quiet=True,
    )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Codes and slips carry an IPv4 address, so "::" must answer on those too.
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        raise click.ClickException(
            f"cannot listen on {host}:{port}: {error}. If the app is already running, "
            "open it in your browser; otherwise choose another --host or --port."
        ) from error
