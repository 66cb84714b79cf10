"""A typed record in a JSON file, with its format version and the steps from each older one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec

from assistant.errors import StoreError, reason
from assistant.store.files import locked, state_file, write_whole

Fields = dict[str, Any]


@dataclass(frozen=True)
class RecordFile[R]:
    name: str
    kind: type[R]  # with a default for each field, which stands for a missing file
    remedy: str  # for a damaged one
    migrations: tuple[Callable[[Fields], Fields], ...] = ()  # the first leads from version 1 to 2

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def read(self) -> R:
        file = state_file(self.name)
        try:
            fields = msgspec.json.decode(file.read_text("utf-8-sig"), type=Fields)
            version = fields.pop("format_version", 1)
            if version > self.version:
                raise StoreError(f"{file} is from a newer release. Upgrade assistant to use it.")
            for migrate in self.migrations[version - 1 :]:
                fields = migrate(fields)
            return msgspec.convert(fields, self.kind)
        except FileNotFoundError:
            return self.kind()
        except OSError as error:
            raise StoreError(f"Cannot open {file}: {reason(error)}.") from error
        except (ValueError, TypeError, LookupError) as error:
            raise StoreError(f"{file} is damaged. {self.remedy}") from error

    def write(self, record: R) -> None:
        with locked(state_file(self.name)):
            self._write(record)

    @contextmanager
    def changing(self) -> Iterator[R]:
        """The record, to be changed in place. It is saved if the block ends well."""
        with locked(state_file(self.name)):
            record = self.read()
            yield record
            self._write(record)

    def _write(self, record: R) -> None:
        fields = msgspec.to_builtins(record) | {"format_version": self.version}
        write_whole(state_file(self.name), msgspec.json.encode(fields))
