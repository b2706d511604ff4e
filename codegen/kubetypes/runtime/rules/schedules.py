"""A CronJob's schedule and time zone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..server.problems import Problem
from ..validate.formats import is_go_duration

_SHORTHANDS = "@yearly @annually @monthly @weekly @daily @midnight @hourly"
_RANGE = re.compile(r"(?:[*?][^/]*|([^-/]+)(?:-([^-/]+))?)(?:/\+?0*[1-9][0-9]{0,17})?")
_ZONE_PART = r"(?!\.\.?(/|$))[A-Za-z._][-+.\w]{0,13}"
_ZONE = re.compile(f"{_ZONE_PART}(/{_ZONE_PART})*", re.ASCII)
_AREAS = """
    Africa America Antarctica Arctic Asia Atlantic Australia Brazil Canada Chile Etc
    Europe Indian Mexico Pacific US
"""


class _Unit(NamedTuple):
    name: str
    least: int
    most: int
    words: str = ""

    def number(self, text: str) -> int:
        """Below `least` for anything that is no number of this unit."""
        if text.lower() in (words := self.words.split()):
            return self.least + words.index(text.lower())
        return int(text) if re.fullmatch(r"\+?[0-9]{1,18}", text) else -1

    def allows(self, text: str) -> bool:
        found = _RANGE.fullmatch(text)
        if found is None or found[1] is None:
            return found is not None and bool(re.match("[*?]([-/]|$)", text))
        first, last = self.number(found[1]), self.number(found[2] or found[1])
        return self.least <= first <= last <= self.most


_UNITS = (
    _Unit("minute", 0, 59),
    _Unit("hour", 0, 23),
    _Unit("day of the month", 1, 31),
    _Unit("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    _Unit("day of the week", 0, 6, "sun mon tue wed thu fri sat"),
)


def schedule_problems(schedule: str) -> Iterator[Problem]:
    if schedule.startswith(("TZ=", "CRON_TZ=")):
        schedule = schedule.partition(" ")[2].strip()
    if schedule.startswith("@every "):
        if not is_go_duration(schedule.removeprefix("@every ")):
            yield Problem((), "must have a duration after @every, such as 1h30m")
    elif len(fields := schedule.split()) == len(_UNITS):
        for unit, field in zip(_UNITS, fields, strict=True):
            if not all(unit.allows(text) for text in field.split(",") if text):
                span = f"from {unit.least} to {unit.most}"
                yield Problem((), f"the {unit.name} must be *, or in ranges {span}")
    elif schedule not in _SHORTHANDS.split():
        yield Problem((), "must have five fields, or be a shorthand such as @daily")


def is_time_zone(name: str) -> bool:
    if name.lower() == "local" or not _ZONE.fullmatch(name):
        return False
    if _knows_every_zone():
        return _is_known(name)
    area, slash, _ = name.partition("/")
    return not slash or area in _AREAS.split()


@cache
def _knows_every_zone() -> bool:
    """Some systems have no list of zones, and some leave out the older names."""
    return _is_known("US/Eastern")


def _is_known(name: str) -> bool:
    from zoneinfo import ZoneInfo

    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True
