import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of unpacked recordings. They may not be redistributed, so the project holds none."""
    folder = Path(os.environ.get("HANDCUE_DATA", Path(__file__).parents[1] / "data"))
    if not all((folder / name).is_dir() for name in ("shrec2021", "shrec2022", "quest_clips")):
        reason = "needs shrec2021, shrec2022 and quest_clips in the folder that HANDCUE_DATA names"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return folder
