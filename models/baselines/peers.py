"""Presidio and OpenAI Privacy Filter as they ship. Any entity that they find counts as a flag."""

import os
from typing import Any

from models.rows import Scorer


def presidio_analyzer() -> Any:
    # Otherwise Presidio downloads a suffix list at its first email address.
    os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
    from presidio_analyzer import AnalyzerEngine

    return AnalyzerEngine()


def presidio() -> Scorer:
    analyzer = presidio_analyzer()
    return lambda rows: [float(bool(analyzer.analyze(row["text"], "en"))) for row in rows]


def privacy_filter() -> Scorer:
    from transformers import pipeline

    tagger = pipeline(
        "token-classification",
        "openai/privacy-filter",
        dtype="float32",
        model_kwargs={"experts_implementation": "eager"},
    )
    return lambda rows: [
        float(bool(spans)) for spans in tagger([row["text"] for row in rows], batch_size=32)
    ]
