"""Reading Unity's text assets, and the fields that its own classes may have in them."""

import re
from functools import cache
from typing import NamedTuple

import yaml
from UnityPy.helpers import Tpk
from UnityPy.helpers.UnityVersion import UnityVersion

OLDEST_UNITY = UnityVersion.from_str("6000.0.23f1")


class UnityObject(NamedTuple):
    class_id: int
    class_name: str
    fields: dict


@cache
def read_objects(path):
    """An asset's objects by file ID. Scalars stay text, since a GUID can look like a number."""
    parts = re.split(r"^--- !u!(\d+) &(-?\d+).*\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert parts[0] == "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
    objects = {}
    for class_id, file_id, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        ((name, fields),) = yaml.load(text, yaml.BaseLoader).items()
        assert file_id not in objects, f"{path.name} uses the ID {file_id} twice"
        objects[file_id] = UnityObject(int(class_id), name, fields)
    return objects


def maps_with(key, value):
    """Every map at or under `value` that has `key`."""
    if isinstance(value, dict) and key in value:
        yield value
    elif not isinstance(value, str):
        for child in value.values() if isinstance(value, dict) else value:
            yield from maps_with(key, child)


def type_tree(class_id):
    """The class's name and the root of its Editor layout, which has fields that a player's lacks."""
    trees = Tpk.get_typetree()
    unity_class = trees.ClassInformation[class_id].getVersionedClass(OLDEST_UNITY)
    return trees.StringBuffer[unity_class.Name], trees.NodeBuffer[unity_class.EditorRootNode]


def children(node):
    trees = Tpk.get_typetree()
    nodes = (trees.NodeBuffer[index] for index in node.SubNodes)
    return {trees.StringBuffer[child.Name]: child for child in nodes}


def unknown_fields(node, value, path=""):
    """The paths in `value` that Unity would not read, and those whose version is newer than its own."""
    known = children(node)
    if isinstance(value, list):
        for item in value:
            yield from unknown_fields(children(known.get("Array", node))["data"], item, path)
    elif isinstance(value, dict) and "fileID" not in value:
        for key, child in value.items():
            if key == "serializedVersion":
                if int(child) != node.Version:
                    yield f"{path}.{key} is {child}, not {node.Version}"
            elif "Array" in known:  # A map, written with its own keys.
                yield from unknown_fields(children(known["Array"])["data"], {key: child}, path)
            elif key in known or "second" in known:
                yield from unknown_fields(known.get(key) or known["second"], child, f"{path}.{key}")
            else:
                yield f"{path}.{key}"
