"""Options made from the library's settings classes, so that help and defaults are declared once.

A command's parameter `Annotated[T, OptionGroup]` becomes several options on the command line,
and receives their values as one T.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from decisis.corpus.reading.settings import Reading

Values = dict[str, Any]


@dataclass(frozen=True)
class Flag:
    """A setting's type on the command line, with a flag that is not simply its name."""

    type: Any
    name: str | None = None
    metavar: str | None = None


@dataclass(frozen=True)
class OptionGroup:
    parameters: list[Parameter]
    build: Callable[..., Any] = dict  # is called with the values that are not None


def settings_group(
    declared: type[BaseModel], panel: str | None = None, /, **types: Any
) -> OptionGroup:
    """An option for each keyword, whose value is a type or a `Flag`.

    The command gets only those that the user gave; `declared` checks them and supplies the rest.
    """
    parameters = []
    for name, kind in types.items():
        field, flag = declared.model_fields[name], kind if isinstance(kind, Flag) else Flag(kind)
        has_default = field.default not in (None, (), {}) and field.default is not False
        option = typer.Option(
            flag.name or f"--{name.replace('_', '-')}",
            help=field.description,
            metavar=flag.metavar,
            show_default=has_default and str(field.default),
            rich_help_panel=panel,
        )
        parameters.append(_parameter(name, flag.type | None, option, None))
    return OptionGroup(parameters)


def reading_group(*, with_labels: bool) -> OptionGroup:
    parameters = []
    for field in fields(Reading):
        if field.metadata and (with_labels or not field.metadata["labelled"]):
            flag = f"--{field.name.replace('_', '-')}"
            option = typer.Option(flag, help=field.metadata["help"], rich_help_panel="Reading")
            kind = str | None if field.default is None else field.type
            parameters.append(_parameter(field.name, kind, option, field.default))
    return OptionGroup(parameters, partial(Reading, with_labels=with_labels))


def _parameter(name: str, kind: Any, option: Any, default: Any) -> Parameter:
    annotation = Annotated[kind, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def given(**values: Any) -> Values:
    return {name: value for name, value in values.items() if value is not None}


def expand_groups(command: Callable[..., None]) -> Callable[..., None]:
    """`command` with the signature that Typer needs: one parameter for each option."""
    groups: dict[str, OptionGroup] = {}
    parameters: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        group = getattr(parameter.annotation, "__metadata__", [None])[0]
        if isinstance(group, OptionGroup):
            groups[name] = group
        parameters += groups[name].parameters if name in groups else [parameter]

    @wraps(command)
    def expanded(**values: Any) -> None:
        for name, group in groups.items():
            members = {member.name: values.pop(member.name) for member in group.parameters}
            values[name] = group.build(**given(**members))
        command(**values)

    expanded.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded
