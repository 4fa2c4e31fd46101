"""The taught gestures that an engine shares with all its streams, kept in step with their folder."""

import logging
from pathlib import Path
from threading import Lock

from handcue.errors import TeachingError
from handcue.model import Card
from handcue.teaching.folder import GestureFolder
from handcue.teaching.repertoire import Repertoire, Taught, definition_of, fitted

log = logging.getLogger("handcue")


class Library:
    """With no folder, it holds what it is given for as long as it lives."""

    def __init__(self, folder: GestureFolder | None, card: Card) -> None:
        self.folder = folder
        self.repertoire = Repertoire()
        self._card = card
        self._faults: set[str] = set()
        self._sources: dict[Path, tuple[object, Taught | TeachingError]] = {}
        self._lock = Lock()
        if self.folder:
            self.folder.read()
            if faults := self._load(self.folder):
                raise faults[0]

    def add(self, taught: Taught) -> None:
        with self._lock:
            repertoire = Repertoire([*self.repertoire.taught.values(), taught])
            repertoire.check(self._card)
            if self.folder:
                definition, (found, faults) = definition_of(taught), self.folder.scan()
                if faults and definition.name in self.repertoire.taught.keys() - found.keys():
                    raise faults[0]  # its file may be in the middle of an edit
                self._sources[self.folder.save(definition)] = definition, taught
            self.repertoire = repertoire

    def reload(self) -> None:
        """Pick up changes to the folder. A faulty file is logged once."""
        if not self.folder:
            return
        with self._lock:
            faults = set(map(str, self._load(self.folder)))
            for fault in faults - self._faults:
                log.warning("%s", fault)
            self._faults = faults

    def _load(self, folder: GestureFolder) -> list[TeachingError]:
        """A file that has turned faulty, as in the middle of an edit, keeps its last good gesture."""
        found, faults = folder.scan()
        sources = {path: source for path, source in self._sources.items() if path.exists()}
        for path, definition in found.values():
            if path not in sources or sources[path][0] is not definition:
                try:
                    sources[path] = definition, fitted(definition)
                except TeachingError as error:
                    sources[path] = definition, TeachingError(f"{path}: {error}")
        if sources != self._sources:
            self._sources = sources
            repertoire = Repertoire(
                each for _, each in sources.values() if not isinstance(each, TeachingError)
            )
            _ = repertoire.banks  # packed here, off the thread that serves
            self.repertoire = repertoire
        faults += [each for _, each in sources.values() if isinstance(each, TeachingError)]
        try:
            self.repertoire.check(self._card)
        except TeachingError as error:
            faults.append(TeachingError(f"{folder.path}: {error}"))
        return faults
