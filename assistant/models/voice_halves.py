"""The default Piper voice cut in two, so that its slow half can make sound a little at a time."""

import json
from contextlib import suppress
from pathlib import Path

from assistant.models.catalogue import PIPER_VOICE
from assistant.models.files import checksums, exclusive, is_intact, whole_folder
from assistant.models.sessions import write_simplified
from assistant.progress import Report

FRAMES = "/Mul_7_output_0"  # all that passes from one half to the other
HALVES = {  # inputs, outputs
    "frames.onnx": (["input", "input_lengths", "scales"], [FRAMES]),
    "vocoder.onnx": ([FRAMES], ["output"]),
}
CHECKSUMS = "checksums.json"


def halves(voice: Path, report: Report) -> list[Path]:
    """Cut once and kept beside the voice. Where nothing can be written, the whole voice."""
    folder = voice.with_name(f"halves-{PIPER_VOICE[0].sha256[:8]}")
    try:
        if not _is_whole(folder):
            with exclusive(folder, report):
                if not _is_whole(folder):  # another first run may have cut it while we waited
                    _cut(voice, folder)
    except Exception:  # on a full disk, ONNX Runtime raises errors of its own
        return [voice]
    return [folder / name for name in HALVES]


def _is_whole(folder: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        expected = json.loads((folder / CHECKSUMS).read_bytes())
        return all(is_intact(folder / name, expected[name]) for name in HALVES)
    return False


def _cut(voice: Path, target: Path) -> None:
    import onnx  # slow to import

    model = onnx.load(voice)
    model.graph.value_info.append(
        onnx.helper.make_tensor_value_info(FRAMES, onnx.TensorProto.FLOAT, [1, "width", "frames"])
    )
    with whole_folder(target) as folder:
        for name, ends in HALVES.items():
            half = onnx.utils.Extractor(model).extract_model(*ends)
            onnx.save(half, folder / name)
            write_simplified(folder / name)
        (folder / CHECKSUMS).write_text(json.dumps(checksums(folder)))
