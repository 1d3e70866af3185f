"""Who a piece of work belongs to."""

from __future__ import annotations

from dataclasses import dataclass, field

from grader.messages import Message


@dataclass(frozen=True)
class Student:
    label: str
    """What the download calls them. No two students in a class share a label."""
    name: str = ""
    id: str = ""
    """The school's own number or login."""
    email: str = ""
    canvas_id: str = ""
    moodle_id: str = ""
    """A participant number, which holds for one assignment only."""
    longer_ids: tuple[str, ...] = ()
    """What the login may also be, where a file name does not show where it begins."""
    login: str = ""
    """Their user name, which still finds them once a roster has made `id` the school's number."""
    section: str = field(default="", compare=False)
    """The roster's section or 班级. One who is listed under two is still one student."""
    inner: str = field(default="", compare=False)
    """The lone folder in or around theirs, if it might as well be the one to name the student."""
    as_sent: Student | None = field(default=None, compare=False)
    """What the download alone says of them. The rest is a roster's, and the next may correct it."""

    @property
    def doubt(self) -> Message | None:
        return None

    @property
    def has_platform_number(self) -> bool:
        """It takes a grade to the right person without a roster."""
        return bool(self.canvas_id or self.moodle_id)

    @property
    def number(self) -> str:
        """What tells them from a namesake."""
        return self.canvas_id or self.moodle_id or self.id or self.email

    @property
    def longest_login(self) -> str:
        """The same in every download, whoever else is in it."""
        return (*self.longer_ids, self.login)[0]


@dataclass(frozen=True, kw_only=True)
class Undecided(Student):
    """A sender who fits several rows of a roster. They stay so until a roster settles it."""

    rows: tuple[str, ...]

    @property
    def doubt(self) -> Message:
        return Message("roster:several-rows", rows=self.rows)
