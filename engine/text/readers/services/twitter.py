"""The archive that Twitter (X) gives an account's owner: JSON, assigned to a name in JavaScript."""

import html
import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from engine.errors import InputError
from engine.text.readers.decoding import Decoded
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.json_files import encodable, parse_json

_ASSIGNMENT = r"(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)_\w+)\s*="
_TWEETS = ("tweets", "tweet", "community_tweet", "note_tweet")


def is_twitter_archive(data: bytes) -> bool:
    start = data[:200].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    return re.match(_ASSIGNMENT, start) is not None


def read_twitter_archive(file: File, source: Decoded) -> Content:
    start = re.search(_ASSIGNMENT, source.text)
    entries = start and parse_json(source.text[start.end() :].rstrip("; \t\r\n"))
    if not start or not isinstance(entries, list):
        raise InputError("It is not a list of tweets, as a Twitter archive's tweets.js is.")
    part = start[1] or start[2]
    if part not in _TWEETS:  # private messages, other people's tweets, or the account's settings
        raise InputError(
            f"Of a Twitter archive, only the tweets are read, and not “{part}” "
            f"(entries: {len(entries):,})."
        )
    turns = (_turn(entry.get("tweet") or entry.get("noteTweet") or entry) for entry in entries)
    content = read_turns(file, turns, "Twitter archive, with times in UTC", "tweet")
    if part == "note_tweet":
        return content.noting("These are the long posts. tweets.js holds their beginnings too.")
    return content


def _turn(tweet: dict[str, Any]) -> Turn:
    text = tweet.get("full_text") or tweet.get("text") or tweet.get("core", {}).get("text") or ""
    time = tweet.get("created_at") or tweet.get("createdAt") or ""
    with suppress(ValueError):
        time = f"{datetime.strptime(time, '%a %b %d %H:%M:%S %z %Y'):%Y-%m-%d %H:%M:%S}"
    kind = "reply" if tweet.get("in_reply_to_status_id") else "tweet"
    return encodable(html.unescape(text)), {
        "time": time[:19].replace("T", " "),
        "kind": "retweet" if text.startswith("RT @") else kind,
        "language": tweet.get("lang") or "",
        "likes": tweet.get("favorite_count") or "",
        "retweets": tweet.get("retweet_count") or "",
    }
