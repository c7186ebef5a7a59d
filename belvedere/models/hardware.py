"""Which device and number types are fast here."""

from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import TypeVar

import torch

Value = TypeVar("Value")


def once(load: Callable[[], Value]) -> Callable[[], Value]:
    """Cache a loader so that threads which ask together share one load."""
    lock, cached = Lock(), cache(load)

    @wraps(load)
    def loaded() -> Value:
        with lock:
            return cached()

    return loaded


@cache
def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _cpu_has(feature: Callable[[], bool]) -> bool:
    return device().type == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX512" and feature()


@cache
def fast_float() -> torch.dtype:
    """Emulated bfloat16 is slower than float32, so it is used only where the CPU has it."""
    return torch.bfloat16 if _cpu_has(torch.cpu._is_avx512_bf16_supported) else torch.float32


@cache
def has_fast_int8() -> bool:
    return _cpu_has(torch.cpu._is_vnni_supported)
