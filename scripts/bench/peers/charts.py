"""The twins of the jobs in charts.go. Margins are fixed, which spares Matplotlib a pass to lay them out."""

import io
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from inputs import Split, read_split
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from PIL import Image
from sklearn.linear_model import Ridge
from sklearn.metrics import confusion_matrix, precision_recall_curve, roc_curve
from sklearn.naive_bayes import GaussianNB
from timing import run

FACE = (112, 92)
Draw = Callable[[Any, Any], object]


def drawn(width: int, height: int, draw: Draw, data: Any) -> Figure:
    figure = Figure(figsize=(width / 100, height / 100), dpi=200)
    draw(figure.add_subplot(title="Title", xlabel="x", ylabel="y"), data)
    return figure


def pixels(width: int, height: int, draw: Draw, data: Any) -> float:
    png = io.BytesIO()
    drawn(width, height, draw, data).savefig(png, format="png")
    return int(np.prod(Image.open(png).size))


def page_shape(ending: str, width: int, height: int, draw: Draw, data: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"figure.{ending}")
        drawn(width, height, draw, data).savefig(path)
        box = next(re.finditer(rb'(?:viewBox="|/MediaBox \[ )0 0 ([\d.]+) ([\d.]+)', path.read_bytes()))
    return float(box[1]) / float(box[2])


def bands(axes: Any, s: Split) -> None:
    for y, name in zip(s.x.T, ("training", "held out"), strict=True):
        axes.plot(y, "o-", label=name)
        axes.fill_between(range(len(y)), y - 0.3, y + 0.3, alpha=0.2)
    axes.legend(loc="upper left")


def line(axes: Any, s: Split) -> None:
    axes.plot(s.x[:, 0].cumsum(), label="walk")
    axes.legend(loc="upper left")


def scatter(axes: Any, s: Split) -> None:
    for label, marker in enumerate("os^"):  # plot is much quicker than scatter
        axes.plot(*s.x[s.y == label].T, marker, markersize=2 if len(s.y) > 1000 else 4, label=label)
    axes.legend(loc="upper left")


def strip(axes: Any, s: Split) -> None:
    """Jitter the dots, which is less work than stacking them."""
    axes.plot(s.x[:, 0], np.random.default_rng(0).random(len(s.y)), "o", markersize=2 if len(s.y) > 1000 else 4)
    axes.axvline(s.x[:, 0].mean())
    axes.set_yticks([0.5], ["scores"])


def bars(axes: Any, s: Split) -> None:
    axes.bar([f"x{j}" for j in range(s.x.shape[1])], s.x[0], yerr=0.3)


def plane(model: Any, s: Split) -> tuple[Any, Any, Any]:
    x, y = np.meshgrid(*np.linspace(s.x.min(axis=0), s.x.max(axis=0), 200).T)
    return x, y, model.fit(s.x, s.y).predict(np.c_[x.ravel(), y.ravel()]).reshape(x.shape)


def regions(axes: Any, s: Split) -> None:
    axes.contourf(*plane(GaussianNB(), s), alpha=0.2)
    scatter(axes, s)


def surface(axes: Any, s: Split) -> None:
    axes.figure.colorbar(axes.contourf(*plane(Ridge(), s)), label="value")
    axes.scatter(*s.x.T, c=s.y, s=16, edgecolors="white")


def ranking(left: Any, s: Split) -> None:
    grid = left.figure.add_gridspec(1, 2)
    left.set_subplotspec(grid[0])
    right = left.figure.add_subplot(grid[1], title="Precision", xlabel="recall", ylabel="precision")
    left.plot(*roc_curve(s.y, s.x[:, 0])[:2], label="model")
    right.step(*precision_recall_curve(s.y, s.x[:, 0])[1::-1], label="model")
    for axes in left, right:
        axes.legend(loc="upper left")


def pictures_at(axes: Any, faces: Any) -> None:
    """Draw a dot for each face, and one face in each square of a grid that has any."""
    points = faces.reshape(len(faces), -1)[:, [3000, 7000]]
    axes.plot(*points.T, "o", markersize=2)
    for i in np.unique((points * 8).astype(int), axis=0, return_index=True)[1]:
        axes.add_artist(AnnotationBbox(OffsetImage(faces[i], zoom=0.3, cmap="gray"), points[i], frameon=False))


def confusion(axes: Any, s: Split) -> None:
    counts = confusion_matrix(s.y, s.x.argmax(axis=1))
    axes.imshow(counts)
    axes.set(xticks=range(len(counts)), yticks=range(len(counts)))
    for (row, column), count in np.ndenumerate(counts):
        axes.text(column, row, count, ha="center", va="center")


def gallery(axes: Any, faces: Any) -> None:
    """Tile the faces into one picture, which is much quicker than axes for each."""
    columns = 8 if len(faces) <= 40 else 20
    tiles = np.pad(faces, ((0, 0), (0, 30), (0, 8)), constant_values=1)
    _, height, width = tiles.shape
    sheet = tiles.reshape(-1, columns, height, width).swapaxes(1, 2).reshape(-1, columns * width)
    axes.imshow(sheet, cmap="gray", vmin=0, vmax=1, interpolation="nearest")
    axes.set_axis_off()
    for i in range(len(faces)):
        axes.text(i % columns * width, i // columns * height + FACE[0], f"s{i // 10 + 1}", va="top", size=8)


CHARTS: dict[str, tuple[int, int, Draw]] = {
    "curve": (640, 400, bands),
    "line": (640, 400, line),
    "scatter": (640, 400, scatter),
    "histogram": (640, 400, lambda axes, s: axes.hist(s.x[:, 0], 40, histtype="stepfilled")),
    "strip": (640, 400, strip),
    "bars": (1000, 400, bars),
    "regions": (640, 400, regions),
    "surface": (640, 400, surface),
    "ranking": (1000, 400, ranking),
    "heatmap": (640, 560, lambda axes, s: axes.figure.colorbar(axes.imshow(s.x), label="value")),
    "confusion": (640, 560, confusion),
    "gallery": (1000, 1200, gallery),
    "pictures-at": (720, 540, pictures_at),
}
JOBS = {f"chart-{name}": partial(pixels, *chart) for name, chart in CHARTS.items()} | {
    f"chart-{ending}-{name}": partial(page_shape, ending, *chart)
    for name, chart in CHARTS.items()
    for ending in ("svg", "pdf")
}


def read(path: str, *shape: str) -> Any:
    return read_split(path, *shape) if shape else np.fromfile(path, dtype="<f8").reshape(-1, *FACE)


if __name__ == "__main__":
    run(JOBS, read)
