"""A person's quiet hours. Sums are done in UTC, so that a change of the clocks counts right."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_time_of_day(after: datetime, wanted: time, zone: ZoneInfo) -> datetime:
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    # The second fold is the hour that comes again when the clocks go back.
    moments = (
        datetime.combine(day, wanted, zone).replace(fold=fold).astimezone(UTC)
        for day in days
        for fold in (0, 1)
    )
    return next(moment for moment in moments if moment > after)


@dataclass(frozen=True)
class Nights:
    """Equal ends mean no quiet hours."""

    zone: ZoneInfo
    begin: time
    end: time

    def is_quiet(self, moment: datetime) -> bool:
        clock = moment.astimezone(self.zone).time()
        if self.begin <= self.end:
            return self.begin <= clock < self.end
        return clock >= self.begin or clock < self.end

    def first_waking(self, moment: datetime) -> datetime:
        return next_time_of_day(moment, self.end, self.zone) if self.is_quiet(moment) else moment

    def after_waking_for(self, start: datetime, needed: timedelta) -> datetime:
        """The moment by which so much waking time has passed."""
        while True:
            start = self.first_waking(start)
            bedtime = next_time_of_day(start, self.begin, self.zone)
            if start + needed <= bedtime:
                return start + needed
            start, needed = bedtime, needed - (bedtime - start)
