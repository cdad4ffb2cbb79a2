"""Runs jobs as Ray tasks. Only the caller's process writes files, so a task may run twice."""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from ._extras import needs_extra

Cluster: TypeAlias = bool | Mapping[str, Any]

_Shared = TypeVar("_Shared")
_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

# A job that kills its worker this often is itself at fault.
_RETRIES = 8
# Without these, Ray looks up the machine's outside address, listens there, and reports its use.
_PRIVATE = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def task_options(cluster: Cluster) -> dict[str, Any] | None:
    """The options of each task, or None if Ray is not wanted."""
    if isinstance(cluster, Mapping):
        return dict(cluster)
    if not isinstance(cluster, bool):
        raise TypeError(f"ray must be a bool or a dict of task options, not {cluster!r}")
    return {} if cluster else None


def run_jobs(
    work: Callable[[_Shared, _Job], _Result],
    shared: _Shared,
    jobs: Iterator[_Job],
    options: Mapping[str, Any],
) -> Generator[tuple[_Job, _Result], None, None]:
    """Each job with `work(shared, job)`, as they end. Closing it cancels those under way."""
    with connected() as ray:
        task = ray.remote(work).options(**{"max_retries": _RETRIES, **options})
        stored = ray.put(shared)
        under_way: dict[object, _Job] = {}
        try:
            while True:
                # One more than can run, so that no worker waits and an autoscaler sees demand.
                room = int(ray.cluster_resources().get("CPU", 1)) + 1 - len(under_way)
                for job in islice(jobs, max(room, 0)):
                    under_way[task.remote(stored, job)] = job
                if not under_way:
                    return
                for ended in ray.wait(list(under_way), timeout=1)[0]:
                    yield under_way.pop(ended), ray.get(ended)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error
        finally:
            for unwanted in under_way:
                ray.cancel(unwanted)


@contextmanager
def connected() -> Iterator[Any]:
    """The Ray that the program has joined or RAY_ADDRESS names, or else a private one."""
    is_named = bool(os.environ.get("RAY_ADDRESS"))
    with needs_extra("ray"):
        import ray
    if ray.is_initialized():
        yield ray
        return
    try:
        if is_named:
            ray.init()
            yield ray
        else:
            with _private():
                ray.init(address="local", include_dashboard=False)
                yield ray
    finally:
        ray.shutdown()


@contextmanager
def _private() -> Iterator[None]:
    from ray._private import ray_constants

    # Ray has read the variable on import. The processes that it starts read it again.
    was_open, ray_constants.ENABLE_RAY_CLUSTER = ray_constants.ENABLE_RAY_CLUSTER, False
    earlier = {name: os.environ[name] for name in _PRIVATE if name in os.environ}
    os.environ.update(_PRIVATE)
    try:
        yield
    finally:
        ray_constants.ENABLE_RAY_CLUSTER = was_open
        for name in _PRIVATE:
            del os.environ[name]
        os.environ.update(earlier)
