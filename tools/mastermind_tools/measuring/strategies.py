"""The value of `evaluate --strategy`: one of ours by name, or a person's own function."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from mastermind_core.strategies import Strategy
from mastermind_tools.errors import CommandError


def load_strategy(text: str) -> Strategy | Callable[..., Any]:
    if text.lower() in list(Strategy):
        return Strategy(text.lower())
    place, _, function_name = text.rpartition(":")
    is_file = place.endswith(".py") and Path(place).expanduser().is_file()
    if not function_name or not (is_file or all(place.removeprefix("./").split("."))):
        raise CommandError(
            f"--strategy is FILE.py:FUNCTION, MODULE:FUNCTION, or one of {', '.join(Strategy)}."
        )
    sys.path.insert(0, str(Path.cwd()))
    try:
        name = place.removeprefix("./").removesuffix(".py")
        module = _run_file(Path(place).expanduser()) if is_file else import_module(name)
    except ModuleNotFoundError as error:  # Any other error in their module shows its traceback.
        raise CommandError(f"Cannot import {place} from this folder: {error}.") from None
    function: Callable[..., Any] | None = getattr(module, function_name, None)
    if not callable(function):
        raise CommandError(f"{place} has no function named {function_name}.")
    return function


def _run_file(path: Path) -> ModuleType:
    """It can import the files beside it, and may share its name with any module."""
    sys.path.insert(0, str(path.resolve().parent))
    module = ModuleType(path.stem)
    module.__file__ = str(path.resolve())
    sys.modules.setdefault(path.stem, module)
    SourceFileLoader(path.stem, module.__file__).exec_module(module)
    return module
