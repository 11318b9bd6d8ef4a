"""What programs can depend on besides HTTP: public names, commands, flags and settings."""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module

import typer
from pydantic import BaseModel

from mastermind_api.settings import Settings
from mastermind_tools import cli

MODULES = [
    "mastermind_core",
    "mastermind_core.solver",
    "mastermind_api.app",
    "mastermind_api.client",
    "solution",
]


def surface():
    """Each name, with a list that later releases may add to and nothing else."""
    found = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            found |= _describe(f"{module.__name__}.{name}", getattr(module, name))
    for name, command in typer.main.get_command(cli._app).commands.items():
        found[f"mastermind {name}"] = [
            f"{flag}{'' if parameter.required else f'={parameter.default}'}"
            for parameter in command.params
            for flag in parameter.opts
        ]
    for name, field in Settings.model_fields.items():
        found[f"MASTERMIND_{name.upper()}"] = [str(field.default)]
    return found


def _describe(name, value):
    if not inspect.isclass(value):
        return {f"{name}()": _parameters(value)}
    bases = [base for base in value.__mro__ if base.__module__.startswith("mastermind")]
    if issubclass(value, BaseModel):
        return {name: list(value.model_fields)}
    if issubclass(value, Enum):
        return {name: [f"{member.name}={member.value}" for member in value]}
    members = {key: member for base in reversed(bases) for key, member in vars(base).items()}
    found = {name: sorted(key for key in members if not key.startswith("_"))}
    if dataclasses.is_dataclass(value):
        found[name] = sorted({*found[name], *(field.name for field in dataclasses.fields(value))})
    if issubclass(value, Exception):
        found[f"{name} is caught as"] = [base.__name__ for base in value.__mro__]
    for key in members:
        if key == "__init__" or not key.startswith("_"):
            member = getattr(value, key)
            if inspect.isfunction(member) or inspect.ismethod(member):
                found[f"{name}.{key}()"] = _parameters(member)
    return found


def _parameters(function):
    """Such as `0:rules`, `1:history=()` and `strategy=None`. A number is a position."""
    found = []
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.VAR_KEYWORD:
            (options,) = parameter.annotation.__args__
            found += [f"{name}=…" for name in options.__annotations__]
            continue
        place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{position}:"
        default = "=…" if callable(parameter.default) else f"={parameter.default!r}"
        found.append(f"{place}{parameter.name}{default * (parameter.default != parameter.empty)}")
    return found
