"""Where a network runs, on how many threads and in what precision."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import nn

from decisis.judgment.networks.linear import Projection
from decisis.parallel.blas import serial_blas
from decisis.parallel.threads import thread_count


def best_device() -> torch.device:
    """CUDA where there is one; an empty CUDA_VISIBLE_DEVICES hides it."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def training_precision(setting: str) -> str:
    """Auto picks bfloat16 only on a CPU with instructions for it; elsewhere float32 is faster."""
    if best_device().type != "cpu":
        return "float32"
    if setting == "auto":
        return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"
    return setting


def set_precision(network: nn.Module, setting: str) -> None:
    for layer in network.modules():
        if isinstance(layer, Projection):
            layer.precision = getattr(torch, training_precision(setting))


def set_prediction_threads() -> None:
    """All cores in the main thread, but one in a worker, since other workers use the rest."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    torch.set_num_threads(thread_count() if in_main_thread else 1)


@contextmanager
def training_threads() -> Iterator[None]:
    """PyTorch gets every core, and BLAS one thread, so that the two do not compete."""
    torch.set_num_threads(thread_count())
    with serial_blas():
        yield


@contextmanager
def seeded(*keys: int) -> Iterator[np.random.Generator]:
    """Seed NumPy and PyTorch from `keys`, and restore PyTorch's random state afterwards."""
    random = np.random.default_rng(keys)
    with torch.random.fork_rng(range(torch.cuda.device_count())):
        torch.manual_seed(random.integers(2**63))
        yield random
