"""A folder of gesture files, one per gesture."""

from dataclasses import replace
from pathlib import Path

from handcue.errors import TeachingError
from handcue.files import file_stem, replacing
from handcue.teaching.gesture import Definition, Sequence
from handcue.teaching.text import from_text, to_text

SUFFIX = ".gesture.json"
MAX_FILES = 1000


class GestureFolder:
    """A gesture's name is what its file says. The file's own name is only a handle, and may be changed."""

    def __init__(self, path: str | Path, *, may_be_new: bool = False) -> None:
        self.path, self._may_be_new = Path(path), may_be_new
        self._cache: dict[Path, tuple[tuple[int, int], Definition | TeachingError]] = {}

    def scan(self) -> tuple[dict[str, tuple[Path, Definition]], list[TeachingError]]:
        """The gestures with their files, and what is wrong with the other files.

        A file that has not changed gives the same object as before.
        """
        found: dict[str, tuple[Path, Definition]] = {}
        paths = sorted(path for path in self.path.glob("[!.]*") if path.name.lower().endswith(SUFFIX))
        faults = [self._too_many()] if len(paths) > MAX_FILES else []
        cache = {path: self._load(path) for path in paths[:MAX_FILES]}
        for path, (_, loaded) in cache.items():
            if isinstance(loaded, TeachingError):
                faults.append(loaded)
            elif loaded.name in found:
                other = found[loaded.name][0]
                faults.append(TeachingError(f"{other} and {path} both define {loaded.name!r}. Remove one."))
            else:
                found[loaded.name] = path, loaded
        self._cache = cache
        return found, faults

    def read(self) -> dict[str, Definition]:
        """Every gesture, by name. Any faulty file is an error."""
        if not self.path.is_dir() and (self.path.exists() or not self._may_be_new):
            raise TeachingError(f"{self.path} is not a folder. `handcue teach --gestures DIR` creates one.")
        found, faults = self.scan()
        if faults:
            raise faults[0]
        return {name: definition for name, (_, definition) in found.items()}

    def save(self, definition: Definition) -> Path:
        """Create or replace a gesture, whole or not at all."""
        found, _ = self.scan()
        if definition.name not in found and len(self._cache) >= MAX_FILES:
            raise self._too_many()
        path = found[definition.name][0] if definition.name in found else self._free_path(definition.name)
        self._write(path, definition)
        return path

    def remove(self, name: str) -> None:
        path, _ = self._find(name)
        if users := [sequence.name for sequence in self._sequences_with(name)]:
            raise TeachingError(f"{name!r} is a step of {', '.join(map(repr, users))}. Remove that first.")
        try:
            path.unlink()
        except OSError as error:
            raise TeachingError(f"Cannot remove {path}: {error.strerror}.") from error

    def rename(self, name: str, new_name: str) -> None:
        """Sequences follow. The old file goes last, so an interruption loses nothing."""
        _, definition = self._find(name)
        if new_name in self.scan()[0]:
            raise TeachingError(
                f"{self.path} already has {new_name!r}. Remove it first, or choose another name."
            )
        if users := [sequence.name for sequence in self._sequences_with(new_name)]:
            raise TeachingError(f"{new_name!r} is already a step of {users[0]!r}. Choose another name.")
        changed: list[Definition] = [replace(definition, name=new_name)]
        for sequence in self._sequences_with(name):
            changed.append(
                replace(sequence, steps=tuple(new_name if step == name else step for step in sequence.steps))
            )
        for each in changed:
            self.save(each)
        self.remove(name)

    def _too_many(self) -> TeachingError:
        return TeachingError(
            f"{self.path} may hold {MAX_FILES} gestures at most. Move some to another folder."
        )

    def _find(self, name: str) -> tuple[Path, Definition]:
        found, _ = self.scan()
        if name not in found:
            raise TeachingError(f"{self.path} has no gesture {name!r}. It has: {', '.join(found) or 'none'}.")
        return found[name]

    def _sequences_with(self, step: str) -> list[Sequence]:
        return [
            each for _, each in self.scan()[0].values() if isinstance(each, Sequence) and step in each.steps
        ]

    def _load(self, path: Path) -> tuple[tuple[int, int], Definition | TeachingError]:
        stamp = 0, 0
        try:
            status = path.stat()
            stamp = status.st_mtime_ns, status.st_size
            if path in self._cache and self._cache[path][0] == stamp:
                return self._cache[path]
            return stamp, from_text(path.read_bytes())
        except OSError as error:
            return (0, 0), TeachingError(f"{path}: {error.strerror}. Make it a readable file, or remove it.")
        except TeachingError as error:
            return stamp, TeachingError(f"{path}: {error}")

    def _free_path(self, name: str) -> Path:
        stem = file_stem(name)
        while (path := self.path / f"{stem}{SUFFIX}").exists():
            stem += "_"
        return path

    def _write(self, path: Path, definition: Definition) -> None:
        with replacing(path) as file:
            file.write(to_text(definition).encode())
        self._cache.pop(path, None)
