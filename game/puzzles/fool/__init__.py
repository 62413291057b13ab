"""The rules of Fool the bot, in which the player draws islands that a faulty key miscounts."""
