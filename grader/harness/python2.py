"""Tells the errors that only code written for Python 2 makes."""

from __future__ import annotations

import re

STATEMENTS = r"""(?x)
    (?:^|[:;])\s*(?:print|exec)(?:\s+[^\s(=]|\s*["'])
    | \b(?:\d+|0x[\da-fA-F]+)[lL]\b | <> | \bur["']
    | ^\s*except\s+[\w.]+\s*,\s*[a-z]\w*\s*: | ^\s*raise\s+[\w.]+\s*,
    | \blambda\s*\(
"""
GONE = r"""(?x)
    ^NameError:\ name\ '(?:xrange|unicode|basestring|raw_input|long|cmp)'
    | ^AttributeError:.*\ attribute\ '(?:has_key|iter(?:items|keys|values)|maxint)'
    | ^ModuleNotFoundError:.*'(?:Queue|sets|cPickle|c?StringIO|Tkinter)'
    | ^TypeError:(?!.*callable).*['"](?:map|filter|zip|dict_(?:keys|values|items))['"]
"""


def is_python2(error: BaseException, text: str) -> bool:
    if isinstance(error, SyntaxError):
        return bool(re.search(STATEMENTS, error.text or ""))
    return bool(re.search(GONE, text))
