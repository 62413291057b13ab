from tests.features.homework.classes import receive


def test_unfinished_homework_waits_on_the_title_the_next_day(player, start):
    receive(player).press("enter")
    player.guess(player.screen.round.truth.distinct)
    later = start()
    later.wait_for("Week 3: 3 levels left")
    assert "Play" in [each.text for each in later.app.frame.printed]  # no campaign to continue
    later.press("h", "enter")
    assert later.screen.context.pack.title == "Week 3"
