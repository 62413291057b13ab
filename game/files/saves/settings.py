"""The player's settings, such as the theme and the sound."""

from dataclasses import dataclass
from typing import ClassVar, Literal

ThemeName = Literal["dark", "light"]
TextSize = Literal["normal", "large", "largest"]
CodeSize = Literal[12, 14, 16, 18, 21, 24, 28]


@dataclass(frozen=True)
class Settings:
    """The player's settings, as settings.json holds them."""

    holds: ClassVar = "settings"

    theme: ThemeName = "dark"
    sound: bool = True
    reduced_motion: bool = False
    fullscreen: bool = False
    algorithm: Literal["dfs", "bfs"] = "dfs"  # the search that the reveal plays
    language: Literal["", "python", "java", "cpp"] = ""  # for a lesson that names none
    text_size: TextSize = "normal"  # in the classroom
    code_size: CodeSize = 14  # the type size of the code editor, in design units
