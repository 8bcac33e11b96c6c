"""`karuta advise`: what costs a learner most in a match."""

import json
from datetime import UTC, datetime

import click


@click.command()
@click.argument("name")
@click.option("--deck", "deck_id", metavar="D", help="A deck's id.  [default: the one they study]")
@click.option("--json", "as_json", is_flag=True, help="Print every card's cost, as JSON.")
def advise(name: str, deck_id: str | None, as_json: bool) -> None:
    """Print what the learner whose nickname is NAME should fix first.

    Costs are in cards a match. They are estimates from the learner's recent answers, played out
    in simulated matches against an equal opponent.
    """
    # Imported here, so that --help does not wait for the database's libraries.
    from trainer.cli.advice_output import advice_json, advice_lines
    from trainer.cli.arguments import deck_by_id
    from trainer.cli.database import open_database
    from trainer.services.accounts import find_account
    from trainer.services.advice.advising import advice_at_once
    from trainer.services.decks import preferred_deck

    with open_database() as db:
        account = find_account(db, name)
        deck = (
            deck_by_id(deck_id, "--deck")
            if deck_id
            else preferred_deck(db, account, account.preferences.deck)
        )
        advice = advice_at_once(db, account, deck, datetime.now(UTC))
    if as_json:
        who = {"name": account.nickname, "simulated": account.simulated, "deck": deck.id}
        click.echo(json.dumps(who | advice_json(advice, deck), ensure_ascii=False))
        return
    click.echo(account.nickname + (" (simulated)" if account.simulated else ""))
    click.echo(f"Deck: {deck.title.get('en') or next(iter(deck.title.values()))}")
    click.echo("\n".join(advice_lines(advice, deck)))
