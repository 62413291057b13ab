"""The player's choices."""

from dataclasses import dataclass
from typing import ClassVar, Literal

ThemeName = Literal["dark", "light"]
TextSize = Literal["normal", "large", "largest"]


@dataclass(frozen=True)
class Settings:
    """The player's choices, as the file has them."""

    holds: ClassVar = "settings"

    theme: ThemeName = "dark"
    sound: bool = True
    reduced_motion: bool = False
    fullscreen: bool = False
    algorithm: Literal["dfs", "bfs"] = "dfs"  # of the reveal
    language: Literal["", "python", "java", "cpp"] = ""  # of a lesson that names none
    text_size: TextSize = "normal"  # of the classroom
