"""Every group of routes."""

from trainer.web import (
    accounts,
    api,
    assignments,
    cards,
    clips,
    clubs,
    coaching,
    drills,
    explorer,
    home,
    joining,
    my_data,
    reports,
    rosters,
    settings,
)

BLUEPRINTS = [
    accounts.blueprint,
    api.blueprint,
    assignments.blueprint,
    cards.blueprint,
    clips.blueprint,
    clubs.blueprint,
    coaching.blueprint,
    drills.blueprint,
    explorer.blueprint,
    home.blueprint,
    joining.blueprint,
    my_data.blueprint,
    reports.blueprint,
    rosters.blueprint,
    settings.blueprint,
]
