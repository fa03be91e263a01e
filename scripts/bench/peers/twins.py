"""The twins of the jobs in models.go, metrics.go and evaluation.go."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from inputs import Split, read_split
from scipy.stats import ttest_rel
from sklearn import metrics
from sklearn import model_selection as selection
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from timing import run

LOGISTIC = LogisticRegression(max_iter=1000)


def held_out(*parts: Any) -> Callable[[Split], float]:
    model = make_pipeline(*parts) if len(parts) > 1 else parts[0]
    return lambda s: model.fit(s.x, s.y).score(s.test_x, s.test_y)


def training_loss(model: Any) -> Callable[[Split], float]:
    return lambda s: metrics.log_loss(s.y, model.fit(s.x, s.y).predict_proba(s.x))


def explained(s: Split, solver: str = "auto") -> float:
    pca = PCA(10, svd_solver=solver, random_state=0).fit(s.x)
    pca.transform(s.test_x)
    return float(pca.explained_variance_ratio_.sum())


def duplicates(s: Split) -> float:
    rows = s.x.view(np.dtype((np.void, s.x.strides[0])))  # far quicker than axis=0
    return int((np.unique(rows, return_counts=True)[1] > 1).sum())


def best_f1(s: Split) -> float:
    precision, recall, _ = metrics.precision_recall_curve(s.y, s.x[:, 0])
    return float((2 * precision * recall / np.maximum(precision + recall, 1e-300)).max())


def errors(s: Split) -> float:
    scores = (metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error)
    return float(sum(score(s.y, s.x[:, 0]) for score in scores))


def cores(s: Split) -> int:
    """A few small fits take less time than handing them to other processes."""
    return -1 if len(s.y) > 1000 else 1


def folds(s: Split, model: Any) -> Any:
    return selection.cross_val_score(model, s.x, s.y, n_jobs=cores(s))


def one_out(s: Split) -> float:
    scores = selection.cross_val_score(KNeighborsClassifier(1), s.x, s.y, cv=selection.LeaveOneOut(), n_jobs=-1)
    return float(scores.mean())


def curve(s: Split) -> float:
    _, _, scores = selection.learning_curve(LOGISTIC, s.x, s.y, train_sizes=np.linspace(0.1, 1, 10), n_jobs=-1)
    return float(scores[-1].mean())


def validation(s: Split) -> float:
    alphas = [1e4, 1e3, 100, 10, 1]
    _, scores = selection.validation_curve(Ridge(), s.x, s.y, param_name="alpha", param_range=alphas, n_jobs=cores(s))
    return float(scores[-1].mean())


def grid(s: Split) -> float:
    settings = {"n_neighbors": [1, 5, 25], "weights": ["uniform", "distance"]}
    return held_out(selection.GridSearchCV(KNeighborsClassifier(), settings, n_jobs=-1))(s)


def compare(s: Split) -> float:
    before, after = folds(s, GaussianNB()), folds(s, LOGISTIC)
    ttest_rel(after, before)
    return float((after - before).mean())


def threshold(s: Split) -> float:
    return held_out(selection.TunedThresholdClassifierCV(LOGISTIC, scoring="f1", n_jobs=cores(s)))(s)


JOBS: dict[str, Callable[[Split], float]] = {
    "pca": explained,
    "rough-pca": explained,
    "exact-pca": lambda s: explained(s, "arpack"),
    "knn": held_out(KNeighborsClassifier(5, n_jobs=-1)),
    "logistic": held_out(LOGISTIC),
    "logistic-loss": training_loss(LOGISTIC),
    "settled-logistic": training_loss(LogisticRegression(tol=1e-7)),  # 1e-6 stops short of our loss
    "ridge": held_out(Ridge()),
    "least-squares": held_out(LinearRegression()),
    "polynomial": held_out(PolynomialFeatures(include_bias=False), StandardScaler(), Ridge()),
    "gaussian-bayes": held_out(GaussianNB()),
    "multinomial-bayes": held_out(MultinomialNB()),
    "bernoulli-bayes": held_out(BernoulliNB()),
    "lda": held_out(LinearDiscriminantAnalysis(solver="eigen", shrinkage=0.1), GaussianNB()),
    "network": held_out(StandardScaler(), MLPClassifier((32,), random_state=0)),
    "majority": held_out(DummyClassifier()),
    "mean": held_out(DummyRegressor()),
    "standardize": lambda s: StandardScaler().fit_transform(s.x)[-1, -1],
    "terms": lambda s: PolynomialFeatures(include_bias=False).fit_transform(s.x)[-1, -1],
    "columns": lambda s: make_column_transformer(("passthrough", [1, 7, 12])).fit_transform(s.x)[-1, -1],
    "indexed-columns": lambda s: s.x[:, [1, 7, 12]][-1, -1],
    "duplicates": duplicates,
    "report": lambda s: metrics.classification_report(s.y, s.x, output_dict=True)["macro avg"]["f1-score"],
    "confusion": lambda s: metrics.confusion_matrix(s.y, s.x)[0, 1],
    "auc": lambda s: metrics.roc_auc_score(s.y, s.x[:, 0]),
    "precision-recall": lambda s: metrics.precision_recall_curve(s.y, s.x[:, 0])[0][:-1].sum(),
    "best-cut": best_f1,
    "errors": errors,
    "split": lambda s: len(selection.train_test_split(s.x, s.y, test_size=0.3, stratify=s.y)[1]),
    "folds": lambda s: folds(s, make_pipeline(StandardScaler(), LOGISTIC)).mean(),
    "one-out": one_out,
    "curve": curve,
    "validation": validation,
    "grid": grid,
    "compare": compare,
    "threshold": threshold,
}


def read(*args: str) -> Split:
    s = read_split(*args)
    # These score labels: the number of each row's largest feature.
    return s._replace(x=s.x.argmax(axis=1)) if sys.argv[1] in ("report", "confusion") else s


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    run(JOBS, read)
