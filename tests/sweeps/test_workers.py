"""A sweep gives the same runs wherever they are done."""

import multiprocessing
import os
import signal
import socket

import msgspec
import pytest

import overworld as ow
from overworld.sweeps import workers
from overworld.sweeps.players import Scripted
from overworld.sweeps.tables import runs_csv, tallies
from overworld.sweeps.workers import run_sweep

from support.sweep_scenes import HALL, plan_of, written

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    """Its level is deleted, so that no worker can be reading it from a shared disk."""
    path = written(tmp_path_factory.mktemp("level"), HALL.replace('"stand"', '"wander"'))
    sweep = plan_of(path, "guard.sight=4,14", seeds=10, player=Scripted(), frames=200).sweep
    path.unlink()
    return sweep


@pytest.fixture(scope="module")
def serial(sweep):
    runs = run_sweep(sweep, jobs=1)
    assert len({run.state_hash for run in runs}) > sweep.seeds
    assert 0 < sum(run.seen is not None for run in runs) < 20
    return runs


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


def test_local_processes_give_the_same_runs(sweep, serial):
    counts = []
    assert run_sweep(sweep, jobs=2, advance=counts.append) == serial
    assert sum(counts) == 20
    assert len(counts) > 2


def test_an_interrupted_sweep_leaves_no_process_or_file(sweep, tmp_path, monkeypatch):
    def interrupt(count):
        raise KeyboardInterrupt

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    others = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt):
        run_sweep(sweep, jobs=2, advance=interrupt)
    assert set(multiprocessing.active_children()) <= others
    assert list(tmp_path.iterdir()) == []


def test_a_cluster_that_loses_a_worker_gives_the_same_runs(sweep, serial, cluster):
    with distributed.Client(cluster.scheduler_address, set_as_default=False) as client:
        pids = client.run(os.getpid)
        killed = []

        def kill_a_busy_worker(count):
            busy = [address for address, tasks in client.processing().items() if tasks]
            if busy and not killed:
                os.kill(pids[busy[0]], getattr(signal, "SIGKILL", signal.SIGTERM))
                killed.append(busy[0])

        runs = run_sweep(sweep, scheduler=cluster.scheduler_address, advance=kill_a_busy_worker)
        assert killed
        assert killed[0] not in client.nthreads()
    assert runs == serial
    assert runs_csv(tallies(sweep, runs)) == runs_csv(tallies(sweep, serial))


def test_a_worker_of_another_version_is_refused(sweep, cluster):
    bundle = msgspec.structs.replace(sweep.bundle, release="0.0.0")
    with pytest.raises(ow.OverworldError, match="Install the same version"):
        run_sweep(
            msgspec.structs.replace(sweep, bundle=bundle), scheduler=cluster.scheduler_address
        )


def test_a_scheduler_that_is_not_there(sweep, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ow.OverworldError, match="cannot reach the Dask scheduler"):
            run_sweep(sweep, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1:0", "127.0.0.1", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused_without_connecting(sweep, address, monkeypatch):
    monkeypatch.setattr(distributed, "Client", None)
    with pytest.raises(ow.OverworldError, match="is not an address"):
        run_sweep(sweep, scheduler=address)
