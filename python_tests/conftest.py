import os
from pathlib import Path

import pytest
from harness import Dbt


@pytest.fixture(scope="session")
def dbt(tmp_path_factory):
    return Dbt(tmp_path_factory)


@pytest.fixture(scope="session")
def demo(dbt):
    """The README's command: every module on the demo. Its files are in `demo.data_dir`."""
    return dbt.build()


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("NETWAKE_REFERENCE_DATA")
    if not folder:
        pytest.skip("NETWAKE_REFERENCE_DATA does not name the folder of public data sets")
    return Path(folder)
