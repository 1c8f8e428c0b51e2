"""Tasks for the child process in which a text file's content chooses how its parser fails."""

import os
import re
import time
from unittest import mock

from engine.text import archives, file_parsing
from ui.runtime.isolation.child_process import parse_texts

read_content, members = file_parsing.read_content, archives._members


def misbehave(order):
    if order == b"crash":
        os._exit(1)
    if order == b"abort":
        os.write(2, b"memory allocation of 4900000000 bytes failed\n")
        os._exit(134)
    if order == b"memory":
        raise MemoryError
    if order == b"grow":
        _held = b"x" * 300_000_000
        time.sleep(100)
    if order == b"spin":  # holds the GIL
        re.fullmatch("(a+)+", "a" * 40 + "b")


def faulty_reader(file):
    print("A library prints this.", flush=True)
    if file.data == b"spin":
        time.sleep(0.06)
        file.progress.step("Spinning", 0)
    misbehave(file.data)
    return read_content(file)


def faulty_members(*arguments):
    for name, opener in members(*arguments):
        misbehave(name.rpartition("/")[2].encode())
        yield name, opener


def parse(*arguments, progress):
    with (
        mock.patch.object(file_parsing, "read_content", faulty_reader),
        mock.patch.object(archives, "_members", faulty_members),
    ):
        yield from parse_texts(*arguments, progress)
