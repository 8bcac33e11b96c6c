import click


@click.command()
def read() -> None:
    pass
