"""The one family of errors whose messages are written for players."""


class Refusal(Exception):
    """Something cannot be done. The message is a sentence that names the cause."""
