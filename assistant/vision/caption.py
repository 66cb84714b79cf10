"""A picture in, SmolVLM's sentence out."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from assistant.findings import Certainty, Draft
from assistant.models.bundle import PROBE, PROMPT, TOKENIZER, VISION, Bundle, SmolManifest
from assistant.models.prompt import Prompt
from assistant.models.sessions import ALL_CORES, Hardware, int8_saturates, open_session
from assistant.vision.choices import chances_among
from assistant.vision.continuations import MOST_DRAFTS, Continuations
from assistant.vision.decoder import Decoder
from assistant.vision.produce import ProduceProbe
from assistant.vision.recall import Recall
from assistant.vision.resize import resized
from assistant.vision.search import Hypothesis, Text, search
from assistant.vision.views import ViewProbe

YES_OR_NO = "Answer yes or no."
BRIEFLY = "Give a very brief answer."
MAX_CAPTION_TOKENS = 30
MAX_PROMPT_TOKENS = 128  # with the picture's own
MAX_CHECK_TOKENS = 160  # a question about each thing that a caption names
MAX_TEXT_TOKENS = 256  # the picture, a question or prompt, and the answer


class Captioner:
    def __init__(
        self, bundle: Bundle[SmolManifest], hardware: Hardware = ALL_CORES, beams: int = 1
    ) -> None:
        bundle.verify()
        self._layout = layout = bundle.manifest.preprocessing
        side = layout.side_px // layout.patch_px
        places = np.arange(side * side, dtype=np.int64).reshape(side, side, 1)
        self._places = _in_groups(places, 1, layout.group_patches).reshape(1, -1)
        self._beams, self.opening = beams, bundle.manifest.opening
        self._recall: Recall[np.ndarray] = Recall()
        self._picture_end = 0
        self._name_tokens: dict[str, Text] = {}
        self.probe = ViewProbe(bundle.manifest.source_sha256)
        self._produce = ProduceProbe(bundle.manifest.source_sha256)
        self.likeness: dict[str, float] = {}  # of the picture last captioned, to kinds of produce
        self.prompt = Prompt.load(bundle.folder / PROMPT)
        self.tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
        hardware = replace(hardware, int8_saturates=int8_saturates(bundle.folder / PROBE))
        self._vision = open_session(bundle.folder / VISION, hardware)
        written_tokens = max(MAX_CAPTION_TOKENS * (beams + MOST_DRAFTS), MAX_CHECK_TOKENS)
        capacity = max(MAX_TEXT_TOKENS, MAX_PROMPT_TOKENS + written_tokens)
        self.decoder = Decoder(bundle, hardware, capacity)
        self.decoder.continue_from(0, self.prompt.before)  # every text starts so, and keeps it
        self.endings = frozenset({bundle.manifest.decoder.end_token, *self.tokens(".")})

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def caption(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        avoided: Collection[str] = (),
        *,
        may_recall: bool = False,
    ) -> Draft:
        """`avoided` holds words that an earlier caption of this picture invented."""
        check_cancel()
        features = self.look(picture, may_recall=may_recall or bool(avoided))
        if (view := self.probe.view_of(picture, features)) != "scene":
            return Draft("", True, 0.0, None, view)
        self.likeness = self._produce.likeness(features)
        banned = [self.tokens(f" {word}")[0] for word in avoided]
        written = self.write(features, check_cancel, banned)
        hedge_below, withhold_below = self.prompt.confidence_limits
        certainty: Certainty | None = None
        if written.confidence >= withhold_below:
            certainty = "sure" if written.confidence >= hedge_below else "unsure"
        text = (self.opening + self.tokenizer.decode(list(written.tokens))).strip()
        return Draft(text, written.finished, written.confidence, certainty)

    def attends_to(self, picture: np.ndarray, least_scene_chance: float) -> bool:
        """Make it the picture that questions are about, unless it is surely no scene."""
        features = self.look(picture, may_recall=True)
        if self.probe.chance_of_scene(features) < least_scene_chance:
            return False
        self.decoder.continue_from(len(self.prompt.before), features)
        self._picture_end, self.likeness = self.decoder.length - 1, {}
        return True

    def look(self, picture: np.ndarray, *, may_recall: bool = False) -> np.ndarray:
        """The picture as the decoder's embeddings, [tokens, width]."""
        layout = self._layout
        square = resized(picture, layout.side_px, layout.side_px)
        patches = _in_groups(square, layout.patch_px, layout.group_patches)
        inputs = {"patches": patches[None], "places": self._places}
        return self._recall.features(square, lambda: self._vision.run(None, inputs)[0], may_recall)

    def write(
        self, features: np.ndarray, check_cancel: Callable[[], None], banned: Collection[int] = ()
    ) -> Hypothesis:
        continuations = self.continuations(features, check_cancel)

        def step(texts: list[Text]) -> Iterator[np.ndarray]:
            for logits in continuations(texts):
                logits[list(banned)] = -np.inf
                yield logits

        return search(step, self.endings, self._beams, MAX_CAPTION_TOKENS)

    def continuations(
        self, features: np.ndarray, check_cancel: Callable[[], None]
    ) -> Continuations:
        """The memory is stored ahead of the picture but linked after it, so one run reads all."""
        decoder, prompt = self.decoder, self.prompt
        decoder.length = start = len(prompt.before)
        memory = decoder.store(prompt.memory)
        unread = np.concatenate([features, prompt.after])
        new = range(decoder.length, decoder.length + len(unread))
        self._picture_end = new[len(features) - 1]
        end = decoder.link([*new[: len(features)], *memory, *new[len(features) :]], start - 1)
        return Continuations(decoder, unread, end, prompt.followers, check_cancel)

    def chances_of_yes(self, questions: list[str]) -> list[float]:
        """About the picture last captioned, which is still in the cache. They share one run."""
        decoder, first = self.decoder, self._picture_end + 1
        texts = [tuple(self.tokens(turn(f"{question} {YES_OR_NO}"))) for question in questions]
        starts = dict.fromkeys(text[:length] for text in texts for length in range(1, len(text)))
        nodes = [*starts, *texts]  # the ends come last, since only the last entries give logits
        entries: dict[Text, int] = {(): self._picture_end}
        for entry, node in enumerate(nodes, first):
            entries[node] = decoder.link([entry], entries[node[:-1]])
        decoder.length = first
        logits = decoder.run(decoder.embed([node[-1] for node in nodes]), len(texts))
        return [self.chance_of_yes(each) for each in logits]

    def chances_of_names(self, question: str, names: Collection[str]) -> dict[str, float]:
        """That the answer, about the picture last captioned, is each name."""
        decoder, first = self.decoder, self._picture_end + 1
        unread = decoder.embed(self.tokens(turn(f"{question}\n{BRIEFLY}")))
        decoder.length = first
        end = decoder.link(range(first, first + len(unread)), self._picture_end)
        for name in set(names) - self._name_tokens.keys():
            self._name_tokens[name] = tuple(self.tokens(f" {name.capitalize()}"))
        step = Continuations(decoder, unread, end, {}, lambda: None)
        return chances_among(step, {self._name_tokens[name]: name for name in names})

    def chance_of_yes(self, logits: np.ndarray) -> float:
        yes, no = (
            np.logaddexp.reduce([logits[self.tokens(word)[0]] for word in words])
            for words in ((" Yes", " yes"), (" No", " no"))
        )
        return float(1 / (1 + np.exp(no - yes)))


def turn(request: str, opening: str = "") -> str:
    """What follows the picture, when the untuned model is asked something."""
    return f"<fake_token_around_image>{request}<end_of_utterance>\nAssistant:{opening}"


def _in_groups(square: np.ndarray, patch_px: int, group_patches: int) -> np.ndarray:
    """[side, side, channels] to [patches, patch_px * patch_px * channels], group after group."""
    axis = (len(square) // (patch_px * group_patches), group_patches, patch_px)
    cut = square.reshape(*axis, *axis, -1).transpose(0, 3, 1, 4, 2, 5, 6)
    return cut.reshape(-1, patch_px * patch_px * square.shape[2])
