# SPDX-License-Identifier: GPL-2.0-only
"""Where jobs run: in threads here, or on a Dask cluster."""

import logging
import os
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ..console import say
from ..errors import InputError
from .job import kill_descendants

CLUSTER_WIDTH = 512


@dataclass(frozen=True)
class Pool:
    executor: Executor
    width: int
    """How many jobs to hand over at once."""
    timed_width: int
    """The same for jobs that each need a machine to themselves."""


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Pool(executor, jobs, 1)
    except BaseException:
        executor.shutdown(wait=False, cancel_futures=True)
        kill_descendants(os.getpid())
        raise
    executor.shutdown()


@contextmanager
def cluster_pool(address: str, jobs: int | None) -> Iterator[Pool]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host
    except ImportError as error:
        raise InputError("--scheduler needs the extra [dask]: pip install distributed") from error
    if not address.strip():
        raise InputError("--scheduler: expected an address, such as tcp://HOST:8786")
    # Dask logs a lost connection at length; it also reaches us as an error.
    logging.disable()
    warnings.filterwarnings("ignore", category=RuntimeWarning)
    try:
        get_address_host(address)
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"--scheduler={address}: cannot connect: {error}") from error
    with client:
        if not client.nthreads():
            say("The scheduler has no workers yet; the runs start when one joins")
        width = jobs or CLUSTER_WIDTH
        yield Pool(client.get_executor(pure=False), width, width)
