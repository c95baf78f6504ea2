"""What may be done with a user's login."""

from .secrets import MIN_KEY_LENGTH
from .shapes import Record


def without_refresh_tokens(login: Record) -> Record:
    """A copy that holds no refresh token. One works once, so spending it logs the user out."""
    copy = dict(login)
    for name, value in login.items():
        if name.replace("_", "").lower() == "refreshtoken":
            copy[name] = ""
        elif isinstance(value, dict):
            copy[name] = without_refresh_tokens(value)
    return copy


def secrets_in(login: Record) -> list[str]:
    """Its keys and tokens, at any depth."""
    found = []
    for name, value in login.items():
        if isinstance(value, dict):
            found += secrets_in(value)
        elif name.lower().endswith(("key", "token")) and len(str(value)) >= MIN_KEY_LENGTH:
            found.append(str(value))
    return found
