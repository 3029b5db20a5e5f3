"""Shares a sweep's runs out: in this process, among local ones, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import closing, contextmanager

import msgspec

from overworld.core.errors import input_error, quoted
from overworld.sweeps.runs import Run
from overworld.sweeps.sweep import Sweep

_BATCHES_PER_WORKER = 8
_LARGEST_BATCH = 25
_MOST_PROCESSES = 61
"""The most processes that Windows can wait on."""
_PATIENCE_SECONDS = 15
_PORTS = range(1, 1 << 16)

_Batches = Generator[list[Run], None, None]


def run_sweep(
    sweep: Sweep,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    advance: Callable[[int], object] = lambda count: None,
) -> list[Run]:
    """Every run, in order, however they were shared. `advance` is told of each batch's size."""
    jobs = min(jobs or _cores(), len(sweep), _MOST_PROCESSES)
    if scheduler is not None:
        batches = _on_cluster(sweep, scheduler)
    elif jobs > 1:
        batches = _in_processes(sweep, jobs)
    else:
        batches = (sweep.run(numbers) for numbers in _shares(sweep, 1))
    runs: list[Run] = []
    with closing(batches):
        for batch in batches:
            runs += batch
            advance(len(batch))
    return sorted(runs, key=lambda run: (run.setting, run.seed))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _shares(sweep: Sweep, workers: int) -> list[range]:
    size = min(max(len(sweep) // (workers * _BATCHES_PER_WORKER), 1), _LARGEST_BATCH)
    return [range(len(sweep))[first : first + size] for first in range(0, len(sweep), size)]


def _run_batch(packed: bytes, numbers: range) -> list[Run]:
    return msgspec.msgpack.decode(packed, type=Sweep).run(numbers)


def _in_processes(sweep: Sweep, jobs: int) -> _Batches:
    packed, others = msgspec.msgpack.encode(sweep), multiprocessing.active_children()
    context = multiprocessing.get_context("spawn")  # A fork is unsafe beside the bar's thread.
    with (
        tempfile.TemporaryDirectory(prefix="overworld-sweep-") as scratch,
        ProcessPoolExecutor(jobs, context, _init_worker, (scratch,)) as pool,
    ):
        try:
            with _holding_interrupts():
                futures = [pool.submit(_run_batch, packed, share) for share in _shares(sweep, jobs)]
            for future in as_completed(futures):
                yield future.result()
        except BrokenExecutor:
            raise input_error(
                "a worker process died", "If memory ran out, use fewer --jobs."
            ) from None
        except BaseException:
            # Otherwise the pool would finish its batches first.
            for process in multiprocessing.active_children():
                if process not in others:
                    process.terminate()
            raise


def _init_worker(scratch: str) -> None:
    """Set up a worker. The parent handles Ctrl+C, and cleans up after a worker that it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Block Ctrl+C. A process started meanwhile inherits that, so it is not interrupted as it
    loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _on_cluster(sweep: Sweep, address: str) -> _Batches:
    try:
        import distributed
    except ImportError:
        raise input_error("a cluster needs Dask", 'Run: pip install "dask[distributed]"') from None

    # A client that is given a malformed address hangs as it is closed.
    try:
        host, port = distributed.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or port not in _PORTS:
        raise input_error(f"{quoted(address)} is not an address", "Give it as tcp://HOST:PORT.")
    where = f"the Dask scheduler at {quoted(address)}"
    try:
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise input_error(f"cannot reach {where} ({error})", "Check that it is running.") from None
    # Dask logs a traceback for a lost connection, which our error already reports.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL), client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise input_error(f"{where} has no workers", "Start some with dask worker.") from None
        try:
            # As a task, and not scattered, it is sent again if the worker that holds it dies.
            packed = client.submit(bytes, msgspec.msgpack.encode(sweep), pure=False)
            shares = _shares(sweep, max(len(client.nthreads()), 1))
            futures = client.map(_run_batch, [packed] * len(shares), shares, pure=False)
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except distributed.KilledWorker:
            raise input_error(f"workers of {where} keep dying", "See their logs.") from None
        except (distributed.CancelledError, OSError):
            raise input_error(f"{where} dropped the work", "Check that it is running.") from None
        except (ImportError, RuntimeError) as error:
            fix = "Install this version of overworld for the scheduler and every worker."
            raise input_error(f"{where} could not run the work ({error})", fix) from None
