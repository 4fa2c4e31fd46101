"""Give each new Unity asset the .meta file that the Editor would: python tools/unity/add_metas.py

Unity ignores a file without one in a package that came from git.
"""

import uuid
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]

_IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter:\n",
    ".bytes": "TextScriptImporter:\n",
    ".cs": "MonoImporter:\n  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n",
    ".csv": "TextScriptImporter:\n",
    ".json": "TextScriptImporter:\n",
    ".mat": "NativeFormatImporter:\n  mainObjectFileID: 2100000\n",
    ".md": "TextScriptImporter:\n",
    ".prefab": "PrefabImporter:\n",
    ".shader": "ShaderImporter:\n  defaultTextures: []\n  nonModifiableTextures: []\n",
}


def assets() -> Iterator[Path]:
    """The files and folders that Unity imports, those of each sample included."""
    package, project = ROOT / "unity_package", ROOT / "samples/unity/Assets"
    yield project / "Editor"
    for folder in (package, project / "Editor", *package.glob("Samples~/*")):
        for path in sorted(folder.rglob("*")):
            hidden = any(
                part.startswith(".") or part.endswith("~") for part in path.relative_to(folder).parts
            )
            if not hidden and path.suffix != ".meta":
                yield path


def meta_of(asset: Path) -> Path:
    return asset.with_name(f"{asset.name}.meta")


def _new_meta(asset: Path) -> str:
    importer = _IMPORTERS.get(asset.suffix, "DefaultImporter:\n")
    if asset.name == "package.json":
        importer = "PackageManifestImporter:\n"
    elif asset.is_dir():
        importer = "folderAsset: yes\nDefaultImporter:\n"
    common = "  externalObjects: {}\n  userData:\n  assetBundleName:\n  assetBundleVariant:\n"
    return f"fileFormatVersion: 2\nguid: {uuid.uuid4().hex}\n{importer}{common}"


if __name__ == "__main__":
    for asset in assets():
        if not meta_of(asset).exists():
            meta_of(asset).write_text(_new_meta(asset), encoding="utf-8", newline="\n")
            print(meta_of(asset).relative_to(ROOT))
