"""Notices by Discord, Slack, Telegram and ntfy: to a group's channel, or to one player."""
