from contextlib import suppress

import dask
import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="package")
def client(tmp_path_factory):
    """Two worker processes on loopback, on any free ports, with no dashboard.

    They share no folder or lock with other clusters, and wait for a busy machine.
    """
    patient = {"distributed.comm.timeouts.connect": "300s", "distributed.comm.timeouts.tcp": "300s"}
    with (
        dask.config.set(patient | {"temporary-directory": str(tmp_path_factory.mktemp("cluster"))}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def replace_dead_worker(client):
    """A nanny now and then fails to restart its worker. The cluster drops it, and starts another if asked."""

    def replace():
        for _ in range(6):
            client.cluster.scale(2)
            with suppress(TimeoutError):
                return client.wait_for_workers(2, timeout=20)
        pytest.fail("Dask has not replaced its worker")

    return replace
