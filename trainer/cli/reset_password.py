import click


@click.command()
def reset_password() -> None:
    pass
