import pytest
from retention.worlds import SETTINGS, awkward_world
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True)
def one_blas_thread():
    """As under the engine. Several spin against the other test processes."""
    with threadpool_limits(1, "blas"):
        yield


@pytest.fixture(scope="session")
def awkward(dbt):
    return dbt.build(awkward_world(), select="+tag:retention", vars=SETTINGS)
