"""Which files a manuscript may pull in, since their text may be sent out."""

from collections.abc import Callable
from pathlib import PurePath


def project_of(folder: PurePath, home: PurePath, is_root: Callable[[PurePath], bool]) -> PurePath:
    """The nearest root at or above `folder`, else `folder`. It never widens to hold `home`."""
    for candidate in (folder, *folder.parents):
        if home.is_relative_to(candidate):
            break
        if is_root(candidate):
            return candidate
    return folder


def is_inside(path: PurePath, project: PurePath) -> bool:
    """True implies that `path`, with its links resolved, lies under `project`."""
    return ".." not in path.parts and path.is_relative_to(project)
