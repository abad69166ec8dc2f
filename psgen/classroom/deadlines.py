"""Whether a submission came in time, and in what order a student's came."""

from datetime import datetime
from zoneinfo import ZoneInfo

from psgen.classroom.entries import Entry
from psgen.classroom.times import When
from psgen.quiz.key import Key


class Clock:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._zone = ZoneInfo(key.policy.timezone) if key.policy.timezone else None
        self._make_ups = {id: sitting for sitting in key.sittings for id in sitting.students}

    def sitting(self, entry: Entry) -> int:
        """0 for the main one. Whoever is down for a make-up sits a spare there."""
        names = [sitting.name for sitting in self._key.sittings]
        make_up = self._make_ups.get(entry.student.id) if entry.student else None
        name = make_up.name if make_up and entry.sheet.kind == "spare" else entry.sheet.sitting
        if not name:
            return 0
        return 1 + (names.index(name) if name in names else len(names))  # a removed one is last

    def deadline(self, entry: Entry) -> datetime | None:
        policy, sitting = self._key.policy, self.sitting(entry)
        usual = [policy.deadline, *(each.deadline for each in self._key.sittings), None][sitting]
        extension = policy.extensions.get(entry.student.id) if entry.student else None
        if sitting and not usual:
            return None
        return max((self._aware(time) for time in (usual, extension) if time), default=None)

    def lateness(self, entry: Entry) -> str:
        """Why it may be late; empty if it is not, or has no time."""
        when, deadline = entry.submission.time, self.deadline(entry)
        if not (when and deadline):
            return ""
        readings = [self._aware(time) for time in when.readings]
        if not readings:
            return f"its time, `{when.text[:40]}`, cannot be read, so it may be late"
        # Of 4 March and 3 April, `3/4` means the day nearer the deadline.
        day = min(readings, key=lambda time: abs(time - deadline)).date()
        late = [time > deadline for time in readings if time.date() == day]
        if not any(late):
            return ""
        verb = "is" if all(late) else "may be"
        return f"it {verb} late: it came at {when.text}, and was due at {deadline:%Y-%m-%d %H:%M}"

    def instant(self, when: When | None) -> datetime | None:
        return min(map(self._aware, when.readings), default=None) if when else None

    def _aware(self, time: datetime) -> datetime:
        """A time that names no zone is in the quiz's, or else in the computer's."""
        if time.tzinfo:
            return time
        return time.replace(tzinfo=self._zone) if self._zone else time.astimezone()
