from game.core.shapes import letter


def begin(player, seed):
    player.press("n")
    player.type(seed)
    player.press("enter")
    return player


def solve(player):
    level = player.scene.level
    player.guess(player.scene.round.truth.distinct)
    player.press("enter")
    return level


def test_a_class_that_types_one_seed_plays_one_run(start):
    first, second, other = (begin(start(), seed) for seed in ("Room 12", " room  12", "Room 13"))
    run = [solve(first) for _ in range(3)]
    assert run == [solve(second) for _ in range(3)]
    assert solve(other) not in run


def test_boards_get_harder(player):
    begin(player, "rising")
    land = [len(solve(player).grid.land()) for _ in range(12)]
    assert sum(land[-3:]) > 3 * sum(land[:3])


def test_three_misses_across_boards_end_the_run_and_the_best_is_kept(player, start):
    begin(player, "short")
    player.guess(99)
    player.sort(map(letter, player.scene.round.truth.family_of))
    player.press("enter")
    player.guess(99)
    assert "1 life left" in player.text
    player.press("e", "enter")
    player.press("enter")
    assert "A new best!" in player.text
    later = start()
    later.press("n")
    assert "70 1 board on seed “short”" in later.text


def test_escape_asks_before_ending_a_run(player):
    begin(player, "ask").press("escape", "escape")
    assert player.screen == "GuessScene"
    player.press("escape", "enter")
    assert player.screen == "EndlessScene"
