"""The score at the end of a chapter, and at the end of the main route."""

import pygame

from game.puzzles.scoring import Record
from game.screens.requests import Play
from tests.play.pencilling import clear_the_clouds


def finish_chapters(player, count):
    """Give full marks for the first `count` chapters but for their last level, and then win that.

    The player is left at the chapter's score. The last level must be one of Clouds.
    """
    services = player.app.services
    *earlier, _ = [place for place in services.campaign_levels() if place.chapter <= count]
    for place in earlier:
        services.progress.keep(place.level, Record(best=100, seen=True))
    clear_the_clouds(player.open(Play(services.next_level())))
    player.wait(3)
    player.guess(player.screen.round.truth.distinct)
    player.press("enter")


def test_finishing_a_chapter_is_celebrated_and_leads_on(player):
    finish_chapters(player, 1)
    player.wait(2)
    assert "Chapter 1 complete" in player.text
    assert "600 points" in player.text
    player.click("Copy the score")
    assert "600 points, 18 of 18 stars" in pygame.scrap.get_text()
    player.press("enter")
    assert "Chapter 2  ·  Level 1 of 8" in player.text


def test_the_campaign_ends_without_the_optional_chapter_and_then_offers_it(player):
    finish_chapters(player, 8)
    assert "You have solved all 62 levels of 8 chapters." in player.text
    player.click("For more: Backwaters")
    assert player.screen.context.is_optional
