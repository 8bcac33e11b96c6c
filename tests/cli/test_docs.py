import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

import trainer.karuta
from tests.cli.running import run_karuta
from trainer.cli import karuta

ROOT = Path(__file__).parents[2]
COMMANDS = (ROOT / "docs/operators/commands.md").read_text(encoding="utf-8")
KIMARIJI = ROOT / "docs/contributors/kimariji.md"
SECTIONS = dict(re.findall(r"^## `(.+?)`\n(.*?)(?=^## |\Z)", COMMANDS, re.M | re.S))


def commands(group, above="karuta"):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{above} {name}")
        else:
            yield f"{above} {name}", command


def options(command):
    return {name for param in command.params for name in param.opts if name.startswith("--")}


def test_each_command_has_a_section_with_exactly_its_options():
    documented = {
        name: set(re.findall(r"^\| `(--[\w-]+)", text, re.M)) for name, text in SECTIONS.items()
    }
    assert documented == {name: options(command) for name, command in commands(karuta)}


def test_the_top_level_options_and_the_environment_variables_are_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "trainer").rglob("*.py"))
    names = options(karuta) | set(re.findall(r"\bKARUTA_[A-Z_]+", source))
    assert {name for name in names if name not in COMMANDS} == set()


@pytest.mark.parametrize(
    ("line", "output"),
    re.findall(r"^\$ karuta (.+?)\n(.*?)```", COMMANDS, re.M | re.S),
    ids=lambda text: text.split()[0],
)
def test_an_example_prints_what_the_manual_shows(capsys, line, output):
    assert run_karuta(capsys, *shlex.split(line)).out == output


def test_the_python_example_runs():
    result = doctest.testfile(str(KIMARIJI), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_public_name_is_documented():
    documented = re.findall(r"^\| `(\w+)", KIMARIJI.read_text(encoding="utf-8"), re.M)
    assert set(trainer.karuta.__all__) <= set(documented)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_linked():
    pages = {*ROOT.glob("*.md"), *ROOT.glob("decks/*.md"), *ROOT.glob("docs/**/*.md")}
    reached, broken = set(), []
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = (page.parent / path).resolve() if path else page
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
    assert set(ROOT.resolve().glob("docs/**/*.md")) - reached == set()
