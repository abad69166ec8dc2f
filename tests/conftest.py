import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data (reference results, LMS samples) that PSGEN_SHARED names."""
    folder = os.environ.get("PSGEN_SHARED")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PSGEN_SHARED does not name the folder of outside data")
    return Path(folder)
