import pytest

from tests.cli.running import run_karuta
from trainer.config import Config


def test_the_environment_closes_sign_up_and_names_the_address(monkeypatch):
    monkeypatch.setenv("KARUTA_OPEN_SIGN_UP", "0")
    monkeypatch.setenv("KARUTA_PUBLIC_URL", "https://karuta.test/")
    config = Config.from_environment()
    assert (config.open_sign_up, config.public_url) == (False, "https://karuta.test")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KARUTA_OPEN_SIGN_UP", "closed"),
        ("KARUTA_PUBLIC_URL", "karuta.test"),
        ("KARUTA_PUBLIC_URL", "https://karuta.test/app"),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused_by_name(capsys, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert run_karuta(capsys, "serve", "--no-browser").refuses(name)
