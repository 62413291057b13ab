"""Rectangles in design units. A window is at least 1024 by 640 of them, whatever its pixels."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Box:
    """A rectangle, given by its top left corner, its width and its height.

    A layout is made by taking strips off a box. The `take_` methods change the box, so that it
    holds what is left. The other methods leave it as it is.
    """

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        """Return a box of this size with its centre at a point."""
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def __contains__(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: float = 0, dy: float | None = None) -> "Box":
        """Return a box that is `dx` smaller at each side, and `dy` at the top and the bottom.

        `dy` is `dx` unless it is given. With no arguments, the result is a copy.
        """
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, max(0, self.w - 2 * dx), max(0, self.h - 2 * dy))

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def middle(self, w: float, h: float) -> "Box":
        """Return a box of this size, or as much of it as fits, in the centre of this one."""
        return Box.around(self.centre, min(w, self.w), min(h, self.h))

    def within(self, other: "Box") -> "Box":
        """Return the part of this box that lies inside another. It may have no area."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def take_top(self, h: float, gap: float = 0) -> "Box":
        """Remove a strip `h` high and then a `gap` from the top, and return the strip."""
        strip = Box(self.x, self.y, self.w, min(h, self.h))
        used = min(h + gap, self.h)
        self.y, self.h = self.y + used, self.h - used
        return strip

    def take_bottom(self, h: float, gap: float = 0) -> "Box":
        """Remove a strip `h` high and then a `gap` from the bottom, and return the strip."""
        strip = Box(self.x, self.bottom - min(h, self.h), self.w, min(h, self.h))
        self.h = max(0, self.h - h - gap)
        return strip

    def take_left(self, w: float, gap: float = 0) -> "Box":
        """Remove a strip `w` wide and then a `gap` from the left, and return the strip."""
        strip = Box(self.x, self.y, min(w, self.w), self.h)
        used = min(w + gap, self.w)
        self.x, self.w = self.x + used, self.w - used
        return strip

    def take_right(self, w: float, gap: float = 0) -> "Box":
        """Remove a strip `w` wide and then a `gap` from the right, and return the strip."""
        strip = Box(self.right - min(w, self.w), self.y, min(w, self.w), self.h)
        self.w = max(0, self.w - w - gap)
        return strip

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        """Return the box divided into equal columns, with a `gap` between neighbours."""
        w = max(0, (self.w - gap * (count - 1)) / count)
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        """Return the box divided into equal rows, with a `gap` between neighbours."""
        h = max(0, (self.h - gap * (count - 1)) / count)
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]
