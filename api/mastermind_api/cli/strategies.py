"""The value of `evaluate --strategy`: one of ours by name, or a person's own function."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from mastermind_api.model.errors import SetupError
from mastermind_core.strategies import Strategy


def load_strategy(text: str) -> Strategy | Callable[..., Any]:
    module_name, _, function_name = text.partition(":")
    module_name = module_name.removeprefix("./").removesuffix(".py")
    if not function_name and text.lower() in list(Strategy):
        return Strategy(text.lower())
    if not function_name or not all(module_name.split(".")):
        raise SetupError(f"--strategy is MODULE:FUNCTION, or one of {', '.join(Strategy)}.")
    sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:  # Any other error in their module shows its traceback.
        raise SetupError(f"Cannot import {module_name} from this folder: {error}.") from None
    function: Callable[..., Any] | None = getattr(module, function_name, None)
    if not callable(function):
        raise SetupError(f"{module_name} has no function named {function_name}.")
    return function
