"""The calling convention of Berkeley's CS188 search project. None of Berkeley's code is here."""
