"""ONNX Runtime sessions, all made alike."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime import InferenceSession

from assistant.config import ModelSettings, suggestion
from assistant.errors import SettingsError
from assistant.models.cores import usable_cores

CPU = "CPUExecutionProvider"
REMOTE = "AzureExecutionProvider"
# For a run on an unusually large input, whose working memory would otherwise be kept for good.
RELEASE_MEMORY = onnxruntime.RunOptions()
RELEASE_MEMORY.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")


@cache
def _share_working_memory() -> None:
    """The models take turns, so one arena needs the largest of their needs and not the sum."""
    cpu = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(cpu, onnxruntime.OrtArenaCfg({}))


@dataclass(frozen=True)
class Hardware:
    threads: int = 0  # 0 takes every usable core
    provider: str = CPU
    int8_saturates: bool = False

    @classmethod
    def of(cls, settings: ModelSettings) -> Hardware:
        def short(name: str) -> str:
            return name.lower().removesuffix("executionprovider")

        here = {
            short(name): name for name in onnxruntime.get_available_providers() if name != REMOTE
        }
        if short(settings.provider) not in here:
            advice = suggestion(settings.provider, here)
            raise SettingsError(
                f"The provider {settings.provider} is not in this build of ONNX Runtime. "
                f"Install one that has it, or change the setting. {advice}"
            )
        return cls(settings.threads, here[short(settings.provider)])


ALL_CORES = Hardware()


def int8_saturates(probe: Path) -> bool:
    """True on x86 without VNNI. The remedy doubles the time of a product, so ask first."""
    session = open_session(probe, Hardware(threads=1))
    largest = np.full(session.get_inputs()[0].shape, 255, np.uint8)
    return bool(session.run(None, {"largest": largest})[0].any())


def open_session(
    graph: Path, hardware: Hardware = ALL_CORES, content: bytes | None = None
) -> InferenceSession:
    """`content` replaces the file's own graph. The weights beside it are still used."""
    _share_working_memory()
    options = onnxruntime.SessionOptions()
    if content:
        folder = "session.model_external_initializers_file_folder_path"
        options.add_session_config_entry(folder, str(graph.parent))
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
    options.intra_op_num_threads = hardware.threads or usable_cores()
    options.log_severity_level = 4  # failures arrive as exceptions
    options.enable_mem_pattern = False  # it keeps a plan for every input shape that it meets
    # Each session has a pool of its own, which would go on spinning and starve the next one.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.x64quantprecision", str(int(hardware.int8_saturates)))
    slower_fused = ["SkipLayerNormFusion"]
    providers = list(dict.fromkeys([hardware.provider, CPU]))  # the CPU runs what the first cannot
    session = InferenceSession(
        content or graph, options, providers, disabled_optimizers=slower_fused
    )
    if content:  # it would keep those bytes for good, to try other providers with
        session.disable_fallback()
        session._model_bytes = None
    return session


def write_simplified(graph: Path) -> None:
    """Fold its constants in place, so that it loads sooner. It still suits any processor."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath, options.log_severity_level = str(graph), 4
    InferenceSession(graph.read_bytes(), options, [CPU])
