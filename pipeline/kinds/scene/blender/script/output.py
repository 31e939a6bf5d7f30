"""The two files of an export: scene.json, and arrays.bin, into which that points."""
from __future__ import annotations

import json
import math
import os
from array import array
from typing import Any, Iterable

Record = dict[str, Any]


class PastLimit(Exception):
    """The scene is too large. The text is for the artist."""


def read_values(items: Any, name: str, code: str, width: int = 1) -> array[Any]:
    """Returns one property of all the items of a Blender collection, as a flat array."""
    values = array(code, bytes(4 * width * len(items)))
    items.foreach_get(name, values)
    return values


def by_columns(matrix: Any) -> list[float]:
    return [value for column in matrix.col for value in column]


def as_strict_json(value: Any) -> Any:
    """Replaces what JSON cannot hold: numbers that are not finite, and bytes that are not UTF-8."""
    if isinstance(value, float) and not math.isfinite(value):
        return math.copysign(1e30, value)
    if isinstance(value, str):
        return value.encode("utf-8", "replace").decode("utf-8")
    if isinstance(value, (list, tuple)):
        return [as_strict_json(item) for item in value]
    if isinstance(value, dict):
        return {key: as_strict_json(item) for key, item in value.items()}
    return value


class Output:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.arrays = open(os.path.join(folder, "arrays.bin"), "wb")
        self.omissions: set[str] = set()
        self.used_files: set[str] = set()

    def store(self, values: array[Any] | bytes) -> Record:
        """Writes an array, and returns where its bytes are."""
        return {"offset": self.arrays.tell(), "size": self.arrays.write(values)}

    def omit(self, sentence: str) -> None:
        """Tells the artist of something that the export leaves out."""
        self.omissions.add(sentence)

    def omit_each(self, kind: str, names: Iterable[str], fate: str) -> None:
        """Tells of several things in one sentence, if there are any."""
        ordered = sorted(set(names))
        if ordered:
            others = f" and {len(ordered) - 1} more" if len(ordered) > 1 else ""
            self.omit(f'{kind} "{ordered[0]}"{others}: {fate}')

    def finish(self, scene: Record) -> None:
        """Writes scene.json. It appears only when it is complete, and so tells of success."""
        self.arrays.close()
        whole = {**scene, "omissions": sorted(self.omissions), "files": sorted(self.used_files)}
        path = os.path.join(self.folder, "scene.json")
        with open(path + ".part", "w", encoding="ascii") as file:
            file.write(json.dumps(as_strict_json(whole)))
        os.replace(path + ".part", path)
