"""Prefabs, scenes, materials and .meta files, checked as far as they can be without the Editor."""

import json
import re
import runpy
import zipfile

import numpy as np
import pytest
from unity_support import PACKAGE, ROOT, TAKES
from unity_yaml import children, maps_with, read_objects, type_tree, unknown_fields

from handcue import read_recording

PROJECT = ROOT / "samples/unity"
METAS = runpy.run_path(str(ROOT / "tools/unity/add_metas.py"))
ASSETS = list(METAS["assets"]())
DOCUMENTS = [path for path in ASSETS if path.suffix in (".prefab", ".unity", ".mat")]
SCENES = [path for path in DOCUMENTS if path.suffix == ".unity"]
MANIFEST = json.loads((PACKAGE / "package.json").read_text("utf-8"))

# Scripts of Unity's own packages, whose serialized fields the stubs declare.
FOREIGN_SCRIPTS = {
    "e0cb9aa70a22847b5925ee5f067c10a9": "XROrigin",
    "c2fadf230d1919748a9aa21d40f74619": "TrackedPoseDriver",
}
BUILT_IN_GUID = "0000000000000000e000000000000000"
BUILT_IN = {"10100": "Material", "10102": "Font"} | dict.fromkeys(
    ("10202", "10206", "10207", "10210"), "Mesh"
)
IMPORTED = {
    (".cs", "11500000"): "MonoScript",
    (".shader", "4800000"): "Shader",
    (".bytes", "4900000"): "TextAsset",
    (".prefab", "100100000"): "Prefab",
}

each_document = pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)


def guid_of(asset):
    return re.search(r"^guid: ([0-9a-f]{32})$", METAS["meta_of"](asset).read_text("utf-8"), re.MULTILINE)[1]


@pytest.fixture(scope="module")
def by_guid():
    return {guid_of(asset): asset for asset in ASSETS}


@pytest.fixture(scope="module")
def class_of(by_guid):
    """The name of the class that a reference in a file leads to. A reference that leads nowhere raises."""

    def resolve(path, reference):
        file_id, guid = reference["fileID"], reference.get("guid")
        if guid == BUILT_IN_GUID:
            return BUILT_IN[file_id]
        if guid in FOREIGN_SCRIPTS:
            return "MonoScript"
        path = by_guid[guid] if guid else path
        if (path.suffix, file_id) in IMPORTED:
            return IMPORTED[path.suffix, file_id]
        target = read_objects(path)[file_id]
        if target.class_name != "MonoBehaviour":
            return target.class_name
        script = target.fields["m_Script"]["guid"]
        return FOREIGN_SCRIPTS.get(script) or by_guid[script].stem

    return resolve


def test_every_asset_has_a_meta_with_a_guid_of_its_own_and_no_meta_is_an_orphan(by_guid):
    assert len(by_guid) == len(ASSETS)
    metas = {
        *PACKAGE.rglob("*.meta"),
        *PROJECT.glob("Assets/Editor.meta"),
        *PROJECT.glob("Assets/Editor/*.meta"),
    }
    assert metas == set(map(METAS["meta_of"], ASSETS))
    # git drops an empty folder, which orphans its .meta.
    assert all(any(asset.iterdir()) for asset in ASSETS if asset.is_dir())


@each_document
def test_references_resolve_within_the_package_or_the_same_sample(path, class_of, by_guid):
    for reference in maps_with("fileID", [each.fields for each in read_objects(path).values()]):
        if reference["fileID"] != "0":
            assert class_of(path, reference)
        target = by_guid.get(reference.get("guid"))
        if target and "Samples~" in target.parts:
            assert target.relative_to(PACKAGE).parts[:2] == path.relative_to(PACKAGE).parts[:2]


@pytest.mark.parametrize(
    "path", [*DOCUMENTS, PROJECT / "ProjectSettings/ProjectSettings.asset"], ids=lambda path: path.name
)
def test_built_in_fields_exist_in_unitys_type_trees(path):
    for each in read_objects(path).values():
        name, root = type_tree(each.class_id)
        assert name == each.class_name
        scripted = name == "MonoBehaviour"
        fields = {key: value for key, value in each.fields.items() if not scripted or key in children(root)}
        assert list(unknown_fields(root, fields, name)) == []


def test_a_misspelt_field_would_be_noticed():
    fields = {"m_LocalPosition": {"q": "0"}, "m_Parent": "0", "serializedVersion": "9"}
    assert len(list(unknown_fields(type_tree(4)[1], fields))) == 3


@each_document
def test_script_fields_exist_in_their_classes_and_hold_their_types(path, class_of, compiled):
    classes = compiled["classes"]

    def check(kind, value):
        if kind.startswith("List<"):
            for item in value:
                check(kind[5:-1], item)
        elif kind.startswith("UnityEvent"):
            for call in value["m_PersistentCalls"]["m_Calls"]:
                target = classes[class_of(path, call["m_Target"])]
                # Mode 0 passes the event's own argument, and mode 1 none.
                argument = {"0": kind.removeprefix("UnityEvent").strip("<>"), "1": ""}[call["m_Mode"]]
                assert f"{call['m_MethodName']}({argument})" in target["methods"]
                assert call["m_TargetAssemblyTypeName"].startswith(f"{target['fullName']}, ")
        elif isinstance(value, dict) and value.get("fileID", "0") != "0":
            actual = class_of(path, value).replace("MeshRenderer", "Renderer")
            assert kind in classes[actual]["lineage"]
        elif isinstance(value, dict) and classes.get(kind, {}).get("fields") and "fileID" not in value:
            for key, child in value.items():
                check(classes[kind]["fields"][key], child)

    for file_id, each in read_objects(path).items():
        if each.class_name == "MonoBehaviour":
            script = class_of(path, {"fileID": file_id})
            assert "MonoBehaviour" in classes[script]["lineage"]
            built_in = children(type_tree(each.class_id)[1])
            check(script, {key: value for key, value in each.fields.items() if key not in built_in})


@each_document
def test_objects_and_their_parts_point_at_each_other(path):
    objects = read_objects(path)
    owned, owners, parents, fathers = set(), set(), set(), set()
    for file_id, (_, _, fields) in objects.items():
        owned |= {(file_id, part["component"]["fileID"]) for part in fields.get("m_Component", [])}
        parents |= {(file_id, child["fileID"]) for child in fields.get("m_Children", [])}
        parents |= {("0", root["fileID"]) for root in fields.get("m_Roots", [])}
        if "m_GameObject" in fields:
            owners.add((fields["m_GameObject"]["fileID"], file_id))
        if father := fields.get("m_Father") or fields.get("m_Modification", {}).get("m_TransformParent"):
            fathers.add((father["fileID"], file_id))
    assert owned == owners
    assert parents <= fathers
    assert len(fathers - parents) == (path.suffix == ".prefab")


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.name)
def test_each_scene_holds_both_prefabs_and_is_a_listed_sample(path, by_guid, compiled):
    objects = [each.fields for each in read_objects(path).values()]
    prefabs = [by_guid[each["m_SourcePrefab"]["guid"]] for each in maps_with("m_SourcePrefab", objects)]
    assert sorted(prefabs) == sorted(PACKAGE.glob("Prefabs/*.prefab"))
    assert path.parent in [PACKAGE / sample["path"] for sample in MANIFEST["samples"]]
    assert {each["m_Gesture"] for each in maps_with("m_Gesture", objects) if "m_Hand" in each} <= {
        "",
        *compiled["gestures"],
    }


@pytest.mark.parametrize(
    "path", [path for path in DOCUMENTS if path.suffix == ".mat"], ids=lambda path: path.name
)
def test_materials_use_a_shader_that_both_pipelines_draw(path, by_guid):
    (material,) = read_objects(path).values()
    shader = by_guid[material.fields["m_Shader"]["guid"]].read_text("utf-8")
    assert '"LightMode"' not in shader and '"RenderPipeline"' not in shader
    saved = material.fields["m_SavedProperties"]
    names = {
        name for kind in ("m_TexEnvs", "m_Floats", "m_Colors") for entry in saved[kind] for name in entry
    }
    assert names <= set(re.findall(r"^ +(_\w+) \(", shader, re.MULTILINE))


def test_the_sample_project_opens_this_package_and_ignores_what_it_imports():
    manifest = json.loads((PROJECT / "Packages/manifest.json").read_text("utf-8"))
    location = manifest["dependencies"][MANIFEST["name"]].removeprefix("file:")
    assert (PROJECT / "Packages" / location).resolve() == PACKAGE
    assert "/Assets/Samples/" in (PROJECT / ".gitignore").read_text("utf-8").splitlines()
    assert len(SCENES) == len(MANIFEST["samples"]) == 4


def test_the_simulators_takes_are_those_of_the_engines_simulated_hand(tmp_path):
    with zipfile.ZipFile(TAKES) as archive:
        archive.extractall(tmp_path)
    for name, frames in runpy.run_path(str(ROOT / "tools/unity/export_takes.py"))["takes"]():
        shipped = np.array([frame.right for frame in read_recording(tmp_path / f"{name}.csv")])
        fresh = np.array([frame.right for frame in frames])
        current = shipped.shape == fresh.shape and np.allclose(shipped, fresh, atol=0.001)
        assert current, f"The take of {name} is out of date. Run python tools/unity/export_takes.py"
