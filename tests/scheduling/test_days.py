from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.scheduling.days import Calendar

ZONES = ["Asia/Tokyo", "America/New_York", "Europe/London", "Australia/Lord_Howe", "US/Hawaii"]


def test_a_study_day_turns_at_four_in_the_morning():
    tokyo = Calendar("Asia/Tokyo")
    four = datetime(2027, 1, 5, 4, tzinfo=ZoneInfo("Asia/Tokyo"))
    assert tokyo.study_day(four - timedelta(seconds=1)) == date(2027, 1, 4)
    assert tokyo.study_day(four) == date(2027, 1, 5)


def steps_between(days):
    return {(later - earlier).days for earlier, later in pairwise(days)}


@pytest.mark.parametrize("zone", ZONES)
def test_short_and_long_days_skip_and_repeat_nothing(zone):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    year = (start + timedelta(minutes=30 * n) for n in range(48 * 365))
    assert steps_between(map(Calendar(zone).study_day, year)) == {0, 1}


@given(st.sampled_from(ZONES), st.sampled_from(ZONES), st.integers(0, 48))
def test_a_change_of_zone_skips_and_repeats_no_day(home, away, hour):
    moved_at = datetime(2027, 3, 13, tzinfo=UTC) + timedelta(hours=hour)
    before, after = Calendar(home), Calendar(home).moved_to(away, moved_at)
    days = [before.study_day(moved_at)]
    days += [after.study_day(moved_at + timedelta(hours=n)) for n in range(72)]
    assert steps_between(days) == {0, 1}
