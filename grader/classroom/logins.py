"""Where the title ends and the login begins in Blackboard's names, such as Lab1_amy_li.

A download shows it by what all its names share, which fails when it holds few students. Earlier
downloads and the roster then tell.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.common_names import is_common_name
from grader.classroom.matching import row_finder
from grader.classroom.results import Result, Status
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.messages import Message


class Logins:
    def __init__(
        self, senders: Sequence[Student], stored: Sequence[Result], roster: Sequence[Student]
    ) -> None:
        graded = [result for result in stored if result.marks]
        self.earlier = {
            result.student.longest_login: result.student.login
            for result in graded
            if result.arrival.platform == "blackboard"
        }
        self.present = {sender.longest_login for sender in senders}
        shared = os.path.commonprefix([*self.earlier, *self.present])  # noqa: RUF071
        self.title_length = shared.rfind("_") + 1
        missing = [result.student for result in stored if result.status is Status.MISSING]
        self.listed = row_finder([*roster, *missing])
        self.graded = row_finder([result.student for result in graded])
        self.titles = {whole.removesuffix(login) for whole, login in self.earlier.items()}
        # One name may end in a classmate's login by chance. Two show where the title ends.
        self.shows_title = sum(self._is_known(sender.login) for sender in senders) > 1

    def settled(self, upload: Upload) -> Upload:
        readings = (*upload.student.longer_ids, upload.student.login)
        login, *rivals = self._choices(readings)
        if rivals:
            entry = upload.items[0][1].name
            doubt = Message("intake:unclear-login", entry=entry, logins=(login, *rivals))
            # The label must be no one else's, or the doubt would withdraw their grade.
            is_taken = self._is_known(login) or login in self.earlier
            label = entry if is_taken else login
            return replace(upload.doubted(doubt), student=Student(label))
        longer = readings[: readings.index(login)]
        return replace(upload, student=Student(login, id=login, longer_ids=longer, login=login))

    def _choices(self, readings: Sequence[str]) -> list[str]:
        """Of the readings, which run from long to short, those that the login may be."""
        longest, shortest = readings[0], readings[-1]
        if before := self.earlier.get(longest):
            return [before if before in readings else shortest]
        if len(self.earlier) == 1 and self.present.isdisjoint(self.earlier):
            ((whole, login),) = self.earlier.items()
            if login == longest:  # A download of one student may have been read too short.
                return [whole, login]
        known = [login for login in readings if self._is_known(login)]
        if self.earlier:
            return self._after_title(readings, known)
        if len(known) != 1:
            return known or [shortest]
        # One name alone shows no title, and must not replace a grade on a guess.
        is_sure = len(self.present) > 1 or known == [longest] or self.listed(_bearer(known[0]))
        return known if is_sure else [longest, *known]

    def _after_title(self, readings: Sequence[str], known: Sequence[str]) -> list[str]:
        """A second drop box may add to the earlier title, as HW1_Late does to HW1."""
        longest, shortest = readings[0], readings[-1]
        titled = longest[self.title_length :]
        if titled in known:
            return [titled]
        for login in reversed(readings):
            added = titled.removesuffix(login)
            is_title = longest.removesuffix(login) in self.titles or is_common_name(added)
            if len(login) < len(titled) and is_title:
                return list(dict.fromkeys([login, *known]))
        if len(self.present) == 1:
            return [titled, *known]
        return [shortest] if self.shows_title else list(dict.fromkeys([titled, *known, shortest]))

    def _is_known(self, login: str) -> bool:
        return bool(self.listed(_bearer(login)) or self.graded(_bearer(login)))


def _bearer(login: str) -> Student:
    return Student(login, id=login)
