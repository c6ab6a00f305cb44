"""A person's quiet hours. Sums are done in UTC, so that a change of the clocks counts right."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_time_of_day(
    after: datetime, wanted: time, zone: ZoneInfo, *, once_a_day: bool = False
) -> datetime:
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    # The second fold is the hour that comes again when the clocks go back.
    moments = (
        datetime.combine(day, wanted, zone).replace(fold=fold).astimezone(UTC)
        for day in days
        for fold in ((0,) if once_a_day else (0, 1))
    )
    return next(moment for moment in moments if moment > after)


@dataclass(frozen=True)
class Nights:
    """Someone's daily quiet hours, in their time zone. Equal ends mean that they have none."""

    zone: ZoneInfo
    begin: time
    end: time

    def covers(self, clock: time) -> bool:
        if self.begin <= self.end:
            return self.begin <= clock < self.end
        return clock >= self.begin or clock < self.end

    def is_quiet(self, moment: datetime) -> bool:
        return self.covers(moment.astimezone(self.zone).time())

    def first_waking(self, moment: datetime) -> datetime:
        return next_time_of_day(moment, self.end, self.zone) if self.is_quiet(moment) else moment

    def next_bedtime(self, moment: datetime) -> datetime | None:
        return None if self.begin == self.end else next_time_of_day(moment, self.begin, self.zone)

    def next_daily(self, after: datetime, wanted: time) -> datetime:
        """When something daily is next due. An hour in the night stands for the night's end."""
        hour = self.end if self.covers(wanted) else wanted
        return next_time_of_day(after, hour, self.zone, once_a_day=True)

    def days_from(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The beginning and end of each stretch of waking time, for ever."""
        start = start.astimezone(UTC)
        while True:
            waking = self.first_waking(start)
            start = next_time_of_day(waking, self.begin, self.zone)
            yield waking, start

    def after_waking_for(self, start: datetime, needed: timedelta) -> datetime:
        """The moment by which so much waking time has passed."""
        for waking, bedtime in self.days_from(start):
            if waking + needed <= bedtime:
                break
            needed -= bedtime - waking
        return waking + needed

    def waking_between(self, start: datetime, end: datetime) -> timedelta:
        total = timedelta()
        for waking, bedtime in self.days_from(start):
            if waking >= end:
                break
            total += min(bedtime, end) - waking
        return total
