"""A trained network and its encoder, as a bundle."""

import json
import shutil
from pathlib import Path

import numpy as np
import torch

from assistant.models import bundle
from assistant.models.bundle import TrainedManifest
from assistant.models.files import checksums, whole_folder
from assistant.models.sessions import open_session
from assistant.vision.trained import gist
from assistant_training.papers.corpus import Batch, Corpus
from assistant_training.papers.network import Network
from assistant_training.papers.onnx_export import require_agreement, write_graph

FILES = {bundle.MANIFEST, bundle.VISION, bundle.DECODER, bundle.WORDS, bundle.LANDMARKS}
MOST_LANDMARKS = 256
UNFAMILIAR_SHARE = 0.01  # of the dev pictures
FAMILIARITY_MARGIN = 0.1  # for a dev set of one picture; a larger one needs less


def write_bundle(
    network: Network, encoder: Path, words: list[str], corpus: Corpus, source: str, target: Path
) -> None:
    landmarks = _landmarks(np.stack([gist(features) for features, _ in corpus.train]))
    familiarity = [(landmarks @ gist(features)).max() for features, _ in corpus.dev]
    least = np.quantile(familiarity, UNFAMILIAR_SHARE) - FAMILIARITY_MARGIN / len(corpus.dev) ** 0.5
    with whole_folder(target) as folder:
        shutil.copyfile(encoder, folder / bundle.VISION)
        _export_decoder(network, corpus, folder / bundle.DECODER)
        (folder / bundle.WORDS).write_text(json.dumps(words), encoding="utf-8")
        np.save(folder / bundle.LANDMARKS, landmarks)
        TrainedManifest(
            source=source,
            licence="that of the encoder and of the training pictures",
            least_familiarity=float(least),
            checksums=checksums(folder),
        ).write(folder)


@torch.no_grad()
def _export_decoder(network: Network, corpus: Corpus, graph: Path) -> None:
    """Checked against the training path, on every prefix of some real captions."""
    example = {
        "features": torch.from_numpy(corpus.dev[0][0].astype(np.float32)),
        "words": torch.zeros(3, 4, dtype=torch.long),
    }
    write_graph(network, example, graph, varying={"words": ("beams", "length")})
    session = open_session(graph)
    for features, captions in corpus.dev[:4]:
        found = [
            session.run(
                None, {"features": features.astype(np.float32), "words": np.array([caption[:end]])}
            )[0]
            for caption in captions
            for end in range(1, len(caption))
        ]
        expected = network.teach(Batch.of([(features, captions)])).numpy()
        require_agreement(np.concatenate(found), expected, "decoder")


def _landmarks(gists: np.ndarray) -> np.ndarray:
    """Directions that sum up the training pictures: spherical k-means."""
    centres = gists[: min(MOST_LANDMARKS, max(1, len(gists) // 2))].copy()
    for _ in range(10):
        nearest = (gists @ centres.T).argmax(1)
        centres *= 1e-3  # so that one which attracts no picture stays where it is
        np.add.at(centres, nearest, gists)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return centres
