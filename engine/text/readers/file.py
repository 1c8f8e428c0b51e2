"""What a reader is given, and what it gives back."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.document import Document


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    column: str | None = None  # the text column asked for, if this is a table
    encoding: str | None = None  # None to detect it
    progress: Progress = SILENT

    def decoded(self) -> tuple[str, str]:
        """The text, and the name of its encoding."""
        import chardet

        encoding = (
            self.encoding
            or chardet.detect(
                self.data,
                encoding_era=chardet.EncodingEra.MODERN_WEB,
                max_bytes=len(self.data) + 1,
                compat_names=False,
            )["encoding"]
        )
        if encoding is None:
            raise InputError(
                "It looks like binary data, not text. If it is text, choose its encoding."
            )
        try:
            return self.data.decode(encoding).removeprefix("\ufeff"), encoding
        except UnicodeDecodeError as error:
            raise InputError(
                f"Byte {error.start + 1:,} is not valid {encoding}. Choose another encoding, or "
                "save the file as UTF-8."
            ) from error

    def step(self, share: float) -> None:
        self.progress.step("Reading files", share)


@dataclass(frozen=True)
class Content:
    documents: list[Document]
    how: str  # the format, and what was decided on the way
    problem: str = ""  # set if some of the text could not be read
    columns: tuple[str, ...] = ()  # of a table
    column: str = ""  # the one that was read as text
