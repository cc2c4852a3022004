"""ChatGuard's engine: finds the sentences of a text that disclose something private."""

from typing import TYPE_CHECKING, Any

from guard.errors import GuardError
from guard.masking.masker import Masker
from guard.policy import Audience, Policy, Sensitivity, Terms
from guard.report import Finding, Report, Span, Status, Turn, Unchecked
from guard.taxonomy import Category, Severity, SpanKind, Subject

if TYPE_CHECKING:
    from guard.engine import Guard

__all__ = [
    "Audience",
    "Category",
    "Finding",
    "Guard",
    "GuardError",
    "Masker",
    "Policy",
    "Report",
    "Sensitivity",
    "Severity",
    "Span",
    "SpanKind",
    "Status",
    "Subject",
    "Terms",
    "Turn",
    "Unchecked",
]


def __getattr__(name: str) -> Any:
    # Importing `Guard` loads onnxruntime, which `--help` and the app's first paint must not await.
    if name != "Guard":
        raise AttributeError(f"module 'guard' has no attribute {name!r}")
    from guard.engine import Guard

    return Guard
