"""The commands that change the size of the code editor's text, on any screen that has one."""

from dataclasses import replace
from functools import partial
from typing import get_args

from game.files.saves.settings import CodeSize
from game.screens.services import Services
from game.widgets.controls import Command

SIZES: tuple[CodeSize, ...] = get_args(CodeSize)


def code_size_commands(services: Services) -> tuple[Command, Command]:
    """Return the commands for Ctrl+plus and Ctrl+minus, which save the setting `code_size`."""
    now = SIZES.index(services.settings.value.code_size)

    def step(by: int) -> None:
        """Save the next larger (1) or smaller (-1) size."""
        services.settings.update(partial(replace, code_size=SIZES[now + by]))

    return (
        Command("Larger code", partial(step, 1), ("ctrl++", "ctrl+="), now < len(SIZES) - 1),
        # A French keyboard has its minus sign on the key that is reported as 6.
        Command("Smaller code", partial(step, -1), ("ctrl+-", "ctrl+6"), now > 0),
    )
