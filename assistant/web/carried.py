"""What a client carries between requests, so that the server keeps nothing and can restart."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from assistant.conversation.events import Sight
from assistant.language.english import server as words
from assistant.sources.pictures import Document
from assistant.vision.scene import FINE_SIDE_PX
from assistant.vision.watch import Watch
from assistant.web.bodies import Thumbnails
from assistant.web.refusal import Refusal


@contextmanager
def untrusted_state() -> Iterator[None]:
    """It may be another release's, or have the right types and still make no sense."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError, StopIteration) as error:
        raise Refusal(400, words.FOREIGN_STATE) from error


def small(picture: bytes) -> np.ndarray:
    return Document(picture).page(needed_side_px=FINE_SIDE_PX)


def sight_of(thumbnails: Thumbnails) -> Sight:
    watch = Watch()
    if thumbnails.before:
        watch.add(small(thumbnails.before), 0)
    if thumbnails.taken:
        watch.count_from(small(thumbnails.taken))
    watch.add(small(thumbnails.now), 0)
    return Sight(watch.change, watch.motion, watch.light_level)
