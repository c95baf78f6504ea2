"""What every command shares: its help, its signals, and an exit without a traceback."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

from .guards.failure import Failure
from .terminal import say_error

Decorator = Callable[[Callable[..., Any]], Any]

EXIT_INVALID = 1
EXIT_NOT_CLEAN = 3


class Stopped(BaseException):
    """Raised in the main thread by Ctrl-C or SIGTERM, so that `finally` blocks clean up."""


class Command(click.Command):
    def __call__(self, *args: Any, **settings: Any) -> None:
        """Output is flushed by now, and taking the interpreter apart would only cost time."""
        try:
            self.main(*args, **settings)
        except SystemExit as finished:
            os._exit(int(finished.code or 0))

    def invoke(self, ctx: click.Context) -> Any:
        # What is imported by now lives until exit, and records hold no cycles.
        gc.freeze()
        gc.set_threshold(100_000)
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, _stop)
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except Stopped as stopped:
            # Dying of the signal tells a calling shell to stop too.
            signal.signal(stopped.args[0], signal.SIG_DFL)
            signal.raise_signal(stopped.args[0])
        except BrokenPipeError as error:
            # A reader that has gone must not turn a finished run's exit code into a success.
            finished = error.__context__
            os._exit(int(finished.code or 0) if isinstance(finished, SystemExit) else 0)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            failure = as_failure(error)
            say_error(failure.code, failure.message)
            os._exit(EXIT_INVALID)


class Group(Command, click.Group):
    """A command with verbs."""


def command(name: str, example: str) -> Callable[[Callable[..., Any]], Command]:
    """Declare a command whose `--help` ends with `example`."""
    return click.command(name, cls=Command, **_presentation(example))


def group(name: str, example: str, **more: Any) -> Callable[[Callable[..., Any]], Group]:
    """The same for a command with verbs."""
    return click.command(name, cls=Group, **_presentation(example), **more)


def _presentation(example: str) -> dict[str, Any]:
    lines = "".join(f"\n  {line}" for line in example.strip().splitlines())
    settings = {"help_option_names": ["-h", "--help"], "show_default": True}
    return {"epilog": f"\b\nExample:{lines}", "context_settings": settings}


def options(*decorators: Decorator) -> Decorator:
    """Several options as one decorator, for commands that share them."""

    def decorate(function: Callable[..., Any]) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def as_failure(error: Exception) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return Failure("io_error", f"{place}{error.strerror or error}")
    if os.environ.get("XMODEL_DEBUG"):
        raise error
    return Failure(
        "internal_error",
        f"{type(error).__name__} in xmodel-filters; rerun with XMODEL_DEBUG=1 and report the trace",
    )


def _stop(number: int, _frame: object) -> NoReturn:
    # A second Ctrl-C must not cut the clean-up short. A child would inherit SIG_IGN.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: None)
    raise Stopped(number)
