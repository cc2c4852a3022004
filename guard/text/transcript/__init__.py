"""Who said what: plain text, a copied chat or an email thread."""

import re
from collections.abc import Iterator

from guard.report import ME, Turn
from guard.text.folding import Folded
from guard.text.transcript.chat import chat_posts
from guard.text.transcript.courtesies import with_courtesies
from guard.text.transcript.mail import mail_posts
from guard.text.transcript.post import Message, Post
from guard.text.transcript.script import script_posts

__all__ = ["Message", "Post", "find_posts", "read_posts", "read_turns", "split_messages"]

_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)


def find_posts(folded: str) -> list[Post]:
    """Return posts oldest first. Together they cover the whole text."""
    if ":" in folded and (posts := chat_posts(folded)):
        return posts
    whole = Post(ME, (0, len(folded)), (0, len(folded)))
    if ":" not in folded and "\n" not in folded:
        return [whole]
    return mail_posts(folded) or script_posts(folded) or [with_courtesies(folded, whole)]


def split_messages(folded: str) -> list[Message]:
    """Return messages oldest first. Their headers and bodies cover every non-space character.

    Unlisted names come before all else, where none parts a question from its answer.
    """
    posts = find_posts(folded)
    asides = {aside for post in posts for aside in post.asides}
    messages = (message for post in posts for message in post.messages())
    return sorted(messages, key=lambda message: message.body not in asides)


def read_posts(text: str) -> Iterator[tuple[Turn, str]]:
    """Yield each turn as it was written, and its timestamp (folded, and empty if it has none)."""
    folded = Folded(text)

    def original(start: int, end: int) -> str:
        return text[slice(*folded.original_range(start, end))] if start < end else ""

    for post in find_posts(folded.text):
        words = "".join(original(*piece) for piece in post.said())
        if words := (_QUOTE_MARKS.sub("", words) if post.quoted else words).strip():
            yield Turn(post.speaker, words), post.stamp


def read_turns(text: str) -> list[Turn]:
    """Return the turns of `text`, oldest first. Plain text is one turn by `me`."""
    return [turn for turn, _ in read_posts(text)]
