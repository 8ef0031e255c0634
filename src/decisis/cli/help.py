"""What --help shows beside each option, which in recent Typer is its Python type."""

from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

_VALUES = {"int": "NUMBER", "float": "NUMBER", "str": "TEXT"}


def _name_values(command: TyperCommand | TyperGroup, ctx: Any) -> None:
    parameter: Any
    for parameter in command.get_params(ctx):
        if hasattr(parameter, "display_type_rich"):
            shown = _value_of(parameter, ctx)
            parameter.display_type_rich = lambda ctx, shown=shown: shown


def _value_of(parameter: Any, ctx: Any) -> str:
    """Nothing for a flag, which takes none, or for an argument, whose name says it."""
    if not isinstance(parameter, TyperOption) or parameter.is_flag:
        return ""
    if parameter.metavar:
        return parameter.metavar
    kind = parameter.display_type(ctx).strip("<>").removeprefix("list[").removesuffix("]")
    return kind if "|" in kind else _VALUES.get(kind.removesuffix(" range"), kind.upper())


class PlainHelpCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self, ctx)
        super().format_help(ctx, formatter)


class PlainHelpGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self, ctx)
        super().format_help(ctx, formatter)
