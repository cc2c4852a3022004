"""What every page needs. It is handed to each, never looked up."""

from dataclasses import dataclass

from app.checking.worker import Worker
from app.clips.watch import ClipWatch
from app.masking.names import Originals
from app.preferences import Preferences


@dataclass(frozen=True)
class Services:
    preferences: Preferences
    worker: Worker
    originals: Originals
    clips: ClipWatch
