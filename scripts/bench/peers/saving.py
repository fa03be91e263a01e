"""The twins of the jobs in saving.go. In memory, pickle is quicker than joblib."""

import os
import pickle
import sys
import tempfile
from typing import Any

import numpy as np
from inputs import read_split, read_texts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import run

RECIPES = {
    "save-logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "save-named": make_pipeline(StandardScaler(), LogisticRegression()),
    "save-knn": KNeighborsClassifier(5),
    "save-file": KNeighborsClassifier(5),
    "save-words": make_pipeline(TfidfVectorizer(), LogisticRegression()),
}


def fitted(path: str, *shape: str) -> Any:
    if shape:
        model = RECIPES[sys.argv[1]].fit(*read_split(path, *shape)[:2])
        if sys.argv[1] == "save-named":  # as a DataFrame would leave them, and as our file has them
            model[0].feature_names_in_ = np.array([f"x{j}" for j in range(model.n_features_in_)], dtype=object)
        return model
    texts = read_texts(path)
    return RECIPES[sys.argv[1]].fit(texts, np.arange(len(texts)) % 2)


def reopen(model: Any) -> float:
    return len(pickle.loads(pickle.dumps(model, protocol=5)).classes_)


def reopen_file(model: Any) -> float:
    with tempfile.NamedTemporaryFile() as file:
        pickle.dump(model, file, protocol=5)
        file.flush()
        os.fsync(file.fileno())  # as our side does
        file.seek(0)
        return len(pickle.load(file).classes_)


if __name__ == "__main__":
    run(dict.fromkeys(RECIPES, reopen) | {"save-file": reopen_file}, fitted)
