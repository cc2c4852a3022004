"""Hand a value over with its column's name or its key."""

from dataclasses import replace

from guard.documents.passage import Passage
from guard.report import Turn
from guard.text.fields import is_question, label_for
from guard.text.transcript.post import THEM


def under(field: str, value: Passage) -> Passage:
    if is_question(field):
        return replace(value, context=(Turn(THEM, field),))
    return replace(value, label=label_for(field, value.text))
