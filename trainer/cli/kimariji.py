import click


@click.command()
def kimariji() -> None:
    pass
