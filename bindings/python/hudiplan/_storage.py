"""Reads a stored table through fsspec, while its writers carry on. Nothing here writes."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count, takewhile
from typing import Any

from . import _native
from ._errors import InputError
from ._input import FilePath, naming

PROPERTIES = (".hoodie/hoodie.properties", ".hoodie/hoodie.properties.backup")
PAUSE_SECONDS = 0.2
NEEDED_FOLDERS = 2
TIME_KEYS = ("mtime", "LastModified", "last_modified", "updated")
CREDENTIAL = re.compile(r"://[^/@]*:(?!\d*/)[^@]*@|\?.*=")


def _line(folder: str, entry: Mapping[str, Any]) -> str:
    """The time only tells the writer's zone, so it may be absent."""
    name: str = folder + entry["name"].rstrip("/").rpartition("/")[2]
    stamp = next((entry[key] for key in TIME_KEYS if entry.get(key)), None)
    seconds = stamp.timestamp() if isinstance(stamp, datetime) else stamp
    return f"{name}\t{int(seconds)}" if isinstance(seconds, int | float) else name


class StoredTable:
    def __init__(self, url: FilePath, options: Mapping[str, Any] | None) -> None:
        import fsspec  # type: ignore[import-untyped, unused-ignore]  # slower to import than a plan is to make

        self.url = os.fspath(url)
        if "://" in self.url and CREDENTIAL.search(self.url):
            raise InputError("the table's path holds a credential. Take it out, and give it in storage_options.")
        try:
            self._files, root = fsspec.core.url_to_fs(self.url, **(options or {}))
        except (ImportError, ValueError) as error:
            raise InputError(f"{self.url}: {error}. Install fsspec's package for this storage.") from error
        self._root = root.rstrip("/")
        self._is_local = isinstance(self._files, fsspec.get_filesystem_class("file"))
        self.handle = self._read_properties()

    def _read_properties(self) -> _native.Handle:
        """A writer replaces the file by saving a backup, deleting it and writing it anew."""
        failures: list[Exception] = []
        for name in PROPERTIES * 2:
            if len(failures) == len(PROPERTIES):
                time.sleep(PAUSE_SECONDS)
            try:
                self._files.invalidate_cache()
                return _native.handle(
                    "table", "table_parse", *_native.sized(self._files.cat_file(f"{self._root}/{name}"))
                )
            except Exception as error:  # each storage has exceptions of its own
                failures.append(error)
        cause = failures[0]
        problem = (
            str(cause)
            if isinstance(cause, InputError)
            else f"{type(cause).__name__}. Give the path of the folder that holds .hoodie, and check your access."
        )
        raise InputError(f"{self.url.rstrip('/')}/{PROPERTIES[0]}: {problem}") from cause

    def _lines(self) -> Iterator[str]:
        folders = list(takewhile(bool, (_native.get("table_folder", self.handle, index) for index in count())))
        for folder in dict.fromkeys(folders):
            try:
                self._files.invalidate_cache()
                entries = self._files.ls(f"{self._root}/{folder}".rstrip("/"), detail=True)
            except Exception as error:
                if isinstance(error, FileNotFoundError) and folder not in folders[:NEEDED_FOLDERS]:
                    continue
                raise InputError(
                    f"{folder} could not be listed: {type(error).__name__}. Check your access, and that it is whole."
                ) from error
            yield folder
            yield from (_line(folder, entry) for entry in entries if entry["name"].isprintable())

    def timeline(self) -> _native.Handle:
        with naming(self.url):
            listed = _native.handle("timeline", "timeline_parse", self.handle, *_native.sized("\n".join(self._lines())))
            if not self._is_local:
                return listed
            return _native.handle("timeline", "timeline_with_local_files", listed, os.fsencode(self._root))

    def copy(self, attempts: int = 3) -> _native.Handle:
        """The timeline with all that the gate reads. A file may be archived between the listing and its reading."""
        timeline = self.timeline()
        while name := _native.get("timeline_wanted_file", timeline):
            try:
                contents = self._files.cat_file(f"{self._root}/{name}")
            except Exception as error:
                if attempts > 1:
                    return self.copy(attempts - 1)
                raise InputError(
                    f"{self.url.rstrip('/')}/{name}: {type(error).__name__}. Check your access."
                ) from error
            timeline = _native.handle("timeline", "timeline_with_file", timeline, *_native.sized(contents))
        return timeline
