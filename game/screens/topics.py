"""The parts of the help that several screens share."""

from game.widgets.topic import Topic

STUCK = Topic("Get unstuck", keys="h [ ] s")
TAKE_IT_AWAY = Topic("Use this level elsewhere", keys="ctrl+c ctrl+t ctrl+d ctrl+e")
PLAYBACK_KEYS = "space left right up down home end - +"
