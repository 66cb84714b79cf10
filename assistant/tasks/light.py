"""How bright the picture is, and on which side."""

from collections.abc import Iterator

from assistant.findings import Conclusion, Finding
from assistant.tasks.task import Task
from assistant.tasks.workbench import Workbench
from assistant.vision.colour import measure_light

SIDE_PX = 480


def run(bench: Workbench) -> Iterator[Finding]:
    light = measure_light(bench.document.page(needed_side_px=SIDE_PX))
    yield light
    yield Conclusion(light)


TASK = Task(
    "light",
    "say how bright it is, and on which side",
    run,
    keys="b",
    says="how bright is it|how dark is it|is it dark in here|light level|brightness|"
    "how much light is there|check the light",
    rank=5,
    side_px=SIDE_PX,
    seeking="tone",
)
