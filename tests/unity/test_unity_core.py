"""The C# unit tests, and what the package must have in common with the engine."""

import json
import re

from unity_support import PACKAGE, ROOT, values

from handcue import JOINTS, __version__, protocol
from handcue.vocabulary import BUILT_IN


def test_the_csharp_unit_tests_pass(harness):
    results = harness.run("test")
    sources = [*PACKAGE.glob("Tests/Runtime/Core/*.cs"), *ROOT.glob("tests/csharp/Harness/*Tests.cs")]
    written = sum(len(re.findall(r"^ +\[Test\]$", path.read_text("utf-8"), re.MULTILINE)) for path in sources)
    assert len(values("test", results)) == written > 0
    assert not "\n".join(f"{each['test']}: {each['failure']}" for each in results if each["failure"])


def test_versions_and_the_port_match_the_engine(compiled):
    manifest = json.loads((PACKAGE / "package.json").read_text("utf-8"))
    assert manifest["version"] == compiled["version"] == __version__
    assert (compiled["protocol"], compiled["port"]) == (protocol.VERSION, protocol.DEFAULT_PORT)


def test_gestures_and_joints_match_the_engine(compiled):
    assert tuple(compiled["gestures"]) == BUILT_IN
    assert tuple(compiled["joints"]) == JOINTS


def test_every_gesture_has_a_key_of_its_own_in_the_simulator(compiled):
    assert sorted(compiled["gesturesWithKeys"]) == sorted(BUILT_IN)


def test_the_core_stands_alone_with_no_static_state_or_reflection(compiled):
    assert compiled["coreReferences"] == ["netstandard"]
    assert compiled["coreStatics"] == []
    reflection = re.compile(r"System\.Reflection|GetType\(|Activator|\bdynamic\b")
    assert not [path for path in PACKAGE.glob("Core/**/*.cs") if reflection.search(path.read_text("utf-8"))]
