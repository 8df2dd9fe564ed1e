"""Updates by webhook: `registration` tells Telegram where to send them, and `receiver` takes them in."""
