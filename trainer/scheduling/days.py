"""Study days, which turn at 04:00 so that a late night belongs to the day it began in."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

DAY_STARTS_AT_HOUR = 4


@dataclass(frozen=True)
class Calendar:
    time_zone: str
    earliest_day: date = date.min
    """Keeps a learner who flies west from living a study day twice."""

    def study_day(self, at: datetime) -> date:
        local = at.astimezone(ZoneInfo(self.time_zone))
        day = local.date() - timedelta(days=local.hour < DAY_STARTS_AT_HOUR)
        return max(day, self.earliest_day)

    def moved_to(self, time_zone: str, at: datetime) -> "Calendar":
        return Calendar(time_zone, self.study_day(at))
