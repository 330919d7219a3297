"""What `--help` says: the commands by what they are for, and values in plain words."""

import re
from typing import Any

from typer.core import TyperGroup

GROUPS = {
    "Start here": "serve demo play roll rules",
    "A saved fight": "new do show undo redo auto advise chances",
    "Play by post and on Discord": "post template orders read standing terms go reveal verify "
    "discord handover",
    "Between fights": "campaign carry airframe import",
    "Odds and simulation": "odds sim balance compare replay break-even",
}
_TYPE = re.compile(r"<(?:list\[)?(\w+)[\w ]*[]>]")
_REST = "More"
_PLAINLY = {"bool": "", "str": "TEXT", "int": "N", "float": "NUMBER", "path": "PATH"}


class Contents(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        groups = {name: group for group, names in GROUPS.items() for name in names.split()}
        self.commands = {
            name: self.commands[name] for name in [*groups, *self.commands] if name in self.commands
        }
        for name, command in self.commands.items():
            vars(command)["rich_help_panel"] = groups.get(name, _REST)

    def make_context(self, info_name: str | None, args: list[str], *more: Any, **extra: Any) -> Any:
        _reword(self, self.context_class(self))
        return super().make_context(info_name, args, *more, **extra)


def _reword(command: Any, context: Any) -> None:
    """Typer would name each value by its Python type: <bool>, <list[str]>."""
    for parameter in command.get_params(context):
        typed = _TYPE.match(parameter.display_type_rich(context) or "")
        if typed:
            plain = _PLAINLY.get(typed[1].lower(), "")
            parameter.display_type_rich = lambda ctx, plain=plain: plain
    for each in getattr(command, "commands", {}).values():
        _reword(each, context)
