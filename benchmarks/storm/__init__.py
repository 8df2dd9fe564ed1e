"""Many chats play through every fault while the bot is killed again and again. See docs/storm.md."""
