"""Presidio, which needs the `peers` extra and spaCy's en_core_web_lg."""

from models.baselines.peers import presidio_analyzer

__all__ = ["presidio_analyzer"]
