"""Announcing a campaign's news in its group's chat, on Discord, Slack or Telegram."""
