"""A real Dask cluster, on this machine's loopback only."""

import os
import signal
import socket

import pytest
from distributed import LocalCluster
from msgspec.structs import replace

from tiltdodge import InputError, load_scenario, simulate
from tiltdodge.analysis import workers


@pytest.fixture
def cluster(tmp_path):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=str(tmp_path),
        silence_logs=50,
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_local_result_also_when_a_worker_is_lost(cluster):
    scenario, address = load_scenario("first-contact"), cluster.scheduler_address
    local = replace(simulate(scenario, 1000, seed=9, workers=1), seconds=0)
    assert replace(simulate(scenario, 1000, seed=9, scheduler=address), seconds=0) == local

    nanny, done, lost_after = cluster.workers[0], [], []
    nanny.auto_restart = False

    def lose_a_worker(fights):
        done.append(fights)
        if len(done) == 3:
            os.kill(nanny.pid, signal.SIGKILL)
            lost_after.append(sum(done))

    result = simulate(scenario, 1000, seed=9, progress=lose_a_worker, scheduler=address)
    assert lost_after[0] < 500
    assert replace(result, seconds=0) == local


def test_a_scheduler_that_does_not_answer_is_a_plain_error(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    # Bound but not listening, so that the port is ours and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach"):
            simulate(
                load_scenario("first-contact"), 10, scheduler=f"127.0.0.1:{closed.getsockname()[1]}"
            )
