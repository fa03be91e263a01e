"""Pack the breast cancer table into data/ as a CSV file, and the digits as a byte for each value.

Run it with scikit-learn installed, which holds both: python scripts/pack/tables.py
"""

import csv
from collections.abc import Iterable
from pathlib import Path

from sklearn.datasets import load_breast_cancer, load_digits

DATA = Path(__file__).resolve().parents[2] / "data"


def write(name: str, header: list[str], rows: Iterable[Iterable[float]], labels: Iterable[object]) -> None:
    with (DATA / name / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows([*(f"{value:.10g}" for value in row), label] for row, label in zip(rows, labels, strict=True))


if __name__ == "__main__":
    cancer, digits = load_breast_cancer(), load_digits()
    write("cancer", [*cancer.feature_names, "diagnosis"], cancer.data, cancer.target_names[cancer.target])
    levels = (int(value) for row, digit in zip(digits.data, digits.target, strict=True) for value in (*row, digit))
    (DATA / "digits" / "digits.bin").write_bytes(bytes(levels))
