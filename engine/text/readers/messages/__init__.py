"""Formats in which people take turns: chats, mail and subtitles."""
