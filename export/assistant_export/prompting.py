"""Choose a bundle's prompt: the tuned one for this very checkpoint, or plain words."""

from pathlib import Path

import numpy as np

from assistant.models.bundle import Preprocessing
from assistant.models.prompt import Prompt
from assistant_export.decoder_graph import decoder_shape
from assistant_export.weights import TEXT, Weights

TUNED_PROMPTS = Path(__file__).with_name("prompts")
BEFORE = "<|im_start|>User:<fake_token_around_image><global-img>"
OPENING = "A"  # or half of the captions begin "In this image we can see"
AFTER = (
    "<fake_token_around_image>Briefly describe the image in under ten words."
    f"<end_of_utterance>\nAssistant: {OPENING}"
)
PLAIN_CONFIDENCE_LIMITS = (-1.2, -2.0)


def tuned_prompt_file(source_sha256: str, preprocessing: Preprocessing) -> Path:
    """A prompt tuned for other weights, or another view of the picture, would be noise."""
    return TUNED_PROMPTS / f"{source_sha256[:16]}-square{preprocessing.side_px}.safetensors"


def plain_prompt(weights: Weights) -> Prompt:
    embeddings = weights[f"{TEXT}.embed_tokens.weight"]
    before, after = (embeddings[weights.tokens(text)] for text in (BEFORE, AFTER))
    shape = decoder_shape(weights)
    memory = np.zeros((shape.layers, 2, shape.cache_heads, 0, shape.head_width))
    return Prompt(before, memory, after, np.array(PLAIN_CONFIDENCE_LIMITS))
