"""What the tests of Test my code share: solutions to the easier problems, and ways to wait."""

from game.judge.running import sandbox
from tests.bounded import until
from tests.judge.judging import changed

SEARCHING = "Looking for the line to change"
COUNTS = """\
def numIslands(grid):
    rows, cols = len(grid), len(grid[0])
    seen = set()

    def fill(r, c):
        seen.add((r, c))
        for r2, c2 in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= r2 < rows and 0 <= c2 < cols:
                if grid[r2][c2] == 1 and (r2, c2) not in seen:
                    fill(r2, c2)

    count = 0
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == 1 and (r, c) not in seen:
                fill(r, c)
                count += 1
    return count
"""
# The slip is on line 9, but Python gives up on another.
NEVER_ASKS = changed(" and (r2, c2) not in seen", "", COUNTS)
# The slip is on line 15.
REFILLS = changed(" and (r, c) not in seen", "", COUNTS)


def wait_for_the_search(player):
    """Let frames pass until the search for the line to change has ended."""
    for _ in until(lambda: SEARCHING not in player.text, most=100_000):
        player.send()


def run_class(player):
    """Press Run on a class's screen and, on a system with no sandbox, agree to go on."""
    player.press("r")
    if not sandbox.protection().holds_for_files and "with no sandbox?" in player.text:
        player.press("t")
