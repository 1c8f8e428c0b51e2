"""A Slack export: a JSON file for each day of each channel, and lists of members and channels."""

import html
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from engine.errors import InputError
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.tables.json_files import encodable

# Every other subtype is a notice, such as `channel_join`, or comes from an app.
_WRITTEN = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share", "file_comment")
_ABOUT_A_FILE = re.compile(
    r"\A<@[^<>]+> (?:(?:uploaded|shared) a file: <[^<>]+>(?: and commented: )?"
    r"|commented on <@[^<>]+>[’']s file <[^<>]+>: )"
)
_LINK = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r"(?<![\w/]):(?:[a-z][a-z\d_+-]*|[+-]1|100):(?!\w)")
_LISTS = {
    "members": {"team_id", "profile", "deleted"},
    "channels": {"creator", "members", "purpose"},
    "changes to apps": {"user_id", "user_name", "change_type"},
}
_SKIPPED = "notices, attachments or messages from apps"


def read_slack(file: File, export: Any) -> Content | None:
    """Read a day of a Slack channel. Return None if the JSON is not from Slack."""
    if isinstance(export, dict) and "ok" in export:  # an answer of Slack's API
        export = export.get("messages")
    if not (isinstance(export, list) and export and all(isinstance(m, dict) for m in export)):
        return None
    if not all(message.get("type") == "message" and "ts" in message for message in export):
        for what, keys in _LISTS.items():
            if keys <= export[0].keys() and not file.column:
                raise InputError(f"It is Slack's list of {what} ({len(export):,}), not messages.")
        return None
    names = {
        m.get("user"): (m.get("user_profile") or {}).get("real_name")
        for m in export
        if m.get("user_profile")
    }
    turns = [_turn(message, names) for message in export]
    if not any(text.strip() for text, _ in turns):
        raise InputError(f"It holds only {_SKIPPED}: {len(turns):,}.")
    return read_turns(file, turns, "Slack channel, with times in UTC", skipped=_SKIPPED)


def _turn(message: dict[str, Any], names: dict[Any, Any]) -> Turn:
    is_written = message.get("subtype") in _WRITTEN and not message.get("bot_id")
    marked = _ABOUT_A_FILE.sub("", message.get("text") or "") if is_written else ""
    text = html.unescape(_LINK.sub(_shown, _EMOJI.sub("", marked)))
    time = ""
    with suppress(TypeError, ValueError, OverflowError, OSError):
        time = f"{datetime.fromtimestamp(float(message['ts']), UTC):%Y-%m-%d %H:%M:%S}"
    user = message.get("user") or ""
    return encodable(text), {"sender": encodable(names.get(user) or user), "time": time}


def _shown(link: re.Match[str]) -> str:
    """Return a link's visible text. A mention that has only an id is dropped."""
    target, label = link[1], link[2] or ""
    if target.startswith(("@", "#")):
        return target[0] + label if label else ""
    return label or re.sub("^!", "@", target)
