"""Loss and accuracy by epoch: a picture, and a table for those who cannot see it."""

import csv
from dataclasses import astuple, fields
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from assistant_training.papers.fit import Epoch


def write_curves(history: list[Epoch], folder: Path) -> None:
    epochs = range(1, len(history) + 1)
    with (folder / "curves.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["epoch", *(field.name for field in fields(Epoch))])
        for number, epoch in enumerate(history, 1):
            table.writerow([number, *(round(value, 4) for value in astuple(epoch))])
    figure = Figure((10, 4), layout="constrained")
    titles = {"loss": "Loss, nats a word", "accuracy": "Share of next words guessed right"}
    for axes, (measure, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for part, style in (("train", "o-"), ("dev", "s--")):
            axes.plot(epochs, [getattr(e, f"{part}_{measure}") for e in history], style, label=part)
        axes.set(title=title, xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    figure.savefig(folder / "curves.png")
