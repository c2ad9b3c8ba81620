"""The volume and the records, which survive power-off. The manual describes the file."""

import json

from micropython import const

from simon.drivers import storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

FILE = "saved.json"
_DAMAGED_FILE = const("saved-damaged.json")
_VERSION = const(1)

_LOUDEST = const(8)
_USUAL_VOLUME = const(6)
_HIGHEST_RECORD = const(99)  # the highest that the toy can say
# These two records stand at the top of the file, where release 1.0 looks for them.
_TOP_LEVEL = {"star_wars": "record", "star_wars force": "force_record"}


def _parse(text: str) -> "dict[str, Any]":
    try:
        stored = json.loads(text[max(0, text.find("{")) :])  # past a Windows editor's BOM
    except (ValueError, RuntimeError):
        return {}
    return stored if isinstance(stored, dict) else {}


def _record_name(game: str, in_force: bool, is_padawan: bool) -> str:
    return game + " force" * in_force + " padawan" * is_padawan


class Settings:
    def __init__(self) -> None:
        stored = _parse(storage.read(FILE) or "")
        version = stored.get("version")
        # A newer release's file is neither trusted nor overwritten.
        self._is_newer = isinstance(version, int) and version > _VERSION
        self._is_damaged = version != _VERSION
        if self._is_damaged:
            stored = {}
        self.volume = self._checked(stored.get("volume", _USUAL_VOLUME), 1, _LOUDEST, _USUAL_VOLUME)
        records = stored.get("records", {})
        if not isinstance(records, dict):
            records, self._is_damaged = {}, True
        for name, key in _TOP_LEVEL.items():
            records[name] = stored.get(key, 0)
        self._records = {
            name: self._checked(value, 0, _HIGHEST_RECORD, 0) for name, value in records.items()
        }
        self._saved = self.volume, dict(self._records)

    def change_volume(self, steps: int) -> None:
        self.volume = max(1, min(self.volume + steps, _LOUDEST))

    def record(self, game: str, in_force: bool, is_padawan: bool) -> int:
        return self._records.get(_record_name(game, in_force, is_padawan), 0)

    def beats_record(self, length: int, game: str, in_force: bool, is_padawan: bool) -> bool:
        """If so, it becomes the record."""
        length = min(int(length), _HIGHEST_RECORD)
        if length <= self.record(game, in_force, is_padawan):
            return False
        self._records[_record_name(game, in_force, is_padawan)] = length
        return True

    def save(self) -> None:
        """Write if anything changed. That stops interrupts, so never while a press is timed."""
        if (self.volume, self._records) == self._saved or self._is_newer:
            return
        self._saved = self.volume, dict(self._records)
        records = dict(self._records)
        stored: "dict[str, object]" = {"version": _VERSION, "volume": self.volume}
        for name, key in _TOP_LEVEL.items():
            stored[key] = records.pop(name)
        if records:
            stored["records"] = records
        if self._is_damaged:
            storage.set_aside(FILE, _DAMAGED_FILE)
            self._is_damaged = False
        storage.write(FILE, json.dumps(stored))

    def _checked(self, value: object, lowest: int, highest: int, default: int) -> int:
        if type(value) is int and lowest <= value <= highest:
            return value
        self._is_damaged = True
        return default
