"""SPeDaC's bag-of-words classifiers: nearest neighbours, linear SVM and logistic regression."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from models.rows import Row, Scorer, discloses

CLASSIFIERS: dict[str, Callable[[], object]] = {
    "TF-IDF, 3 nearest neighbours": lambda: KNeighborsClassifier(3, metric="cosine"),
    "TF-IDF, linear SVM": lambda: LinearSVC(C=0.5),
    "TF-IDF, logistic regression": lambda: LogisticRegression(C=8, solver="liblinear"),
}


def train_classic(name: str, rows: Sequence[Row]) -> Scorer:
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"\w+")
    pipeline = make_pipeline(words, CLASSIFIERS[name]())
    pipeline.fit([row["text"] for row in rows], [discloses(row) for row in rows])

    def score(asked: Sequence[Row]) -> Sequence[float]:
        texts = [row["text"] for row in asked]
        if hasattr(pipeline, "predict_proba"):
            return pipeline.predict_proba(texts)[:, 1]
        return 1 / (1 + np.exp(-pipeline.decision_function(texts)))

    return score
