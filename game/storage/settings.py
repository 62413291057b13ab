"""The player's choices."""

from dataclasses import dataclass
from typing import Literal

ThemeName = Literal["dark", "light"]
TextSize = Literal["normal", "large", "largest"]


@dataclass(frozen=True)
class Settings:
    """As the file has them."""

    theme: ThemeName = "dark"
    sound: bool = True
    reduced_motion: bool = False
    fullscreen: bool = False
    algorithm: Literal["dfs", "bfs"] = "dfs"  # of the reveal
    language: Literal["", "python", "java", "cpp"] = ""  # of a lesson that names none
    text_size: TextSize = "normal"  # of the classroom
