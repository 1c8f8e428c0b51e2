"""The cache, scheduler and library that all visitors share, and each visitor's identity."""

import os
import secrets
from functools import cache

import psutil
import streamlit as st

from engine.compute.kernels import default_threads
from engine.storage.library import Library
from ui.runtime import access_control, home_folder
from ui.runtime.access_control import serves_class
from ui.runtime.cache.result_cache import Cache
from ui.runtime.jobs.scheduler import Scheduler

LOCAL_VISITOR = "local"
_LANES = {"small": 2, "short": 2, "long": max(1, default_threads() // 8)}

CACHE = Cache(min(psutil.virtual_memory().total // 4, 4 * 10**9))
DRAWINGS = Cache(200 * 10**6)  # separate, so that many small charts push out no corpus
JOBS = Scheduler(_LANES, serves_class)

_without_quota = {LOCAL_VISITOR}  # and each browser that is seen to be the host's


@cache
def library() -> Library:
    return Library(home_folder.path(), int(_disk_gigabytes() * 1e9), quota)


def quota(owner: str) -> int | None:
    """The bytes of disk that a visitor may use. The host is bound only by the total."""
    if owner in _without_quota or not serves_class():
        return None
    return int(float(os.environ.get("GLOVELAB_VISITOR_GB") or _disk_gigabytes() / 20) * 1e9)


def visitor() -> str:
    """Return the visitor's id. In a class, it is a secret that only their browser holds."""
    if not serves_class():
        return LOCAL_VISITOR
    if "visitor" not in st.session_state:
        secret = access_control.visitor_secret(st.context.cookies) or secrets.token_hex(16)
        st.session_state.visitor = secret
        if is_host():
            _without_quota.add(secret)
    return st.session_state.visitor


def is_host() -> bool:
    """Whether this browser has opened the private link."""
    return serves_class() and access_control.has_host_key(st.context.cookies)


def _disk_gigabytes() -> float:
    return float(os.environ.get("GLOVELAB_DISK_GB", 20))
