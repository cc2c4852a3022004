"""The messages of the last stretch of time, indexed by term."""

from collections import Counter, deque
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

Itemset = tuple[str, ...]  # sorted

# A longer message is a pasted document: its terms count one by one, but form no combinations.
MAX_COMBINED_TERMS = 32


class Transaction(NamedTuple):
    time: datetime
    terms: Itemset


class Window:
    """Holds the messages that are less than `length` older than the newest."""

    def __init__(self, length: timedelta) -> None:
        self._length = length
        self._order: deque[int] = deque()
        self._messages: dict[int, Transaction] = {}
        self._holders: dict[str, set[int]] = {}
        self._too_long: set[int] = set()
        self._next_number = 0

    def __len__(self) -> int:
        return len(self._order)

    def add(self, time: datetime, terms: Iterable[str]) -> Itemset:
        number, distinct = self._next_number, tuple(sorted(set(terms)))
        self._next_number += 1
        self._order.append(number)
        self._messages[number] = Transaction(time, distinct)
        for term in distinct:
            self._holders.setdefault(term, set()).add(number)
        if len(distinct) > MAX_COMBINED_TERMS:
            self._too_long.add(number)
        return distinct

    def drop_expired(self, now: datetime) -> list[Itemset]:
        dropped = []
        while self._order and now - self._messages[self._order[0]].time >= self._length:
            number = self._order.popleft()
            terms = self._messages.pop(number).terms
            self._too_long.discard(number)
            for term in terms:
                self._holders[term].remove(number)
                if not self._holders[term]:
                    del self._holders[term]
            dropped.append(terms)
        return dropped

    def support(self, itemset: Itemset) -> int:
        """Count the messages that hold every term."""
        if len(itemset) == 1:
            return len(self._holders.get(itemset[0], ()))
        return len(self._combining(itemset))

    def extensions(self, itemset: Itemset) -> dict[str, int]:
        """For each term that sorts after `itemset`, the support of the two together, if any."""
        if not itemset:
            return {term: len(holders) for term, holders in self._holders.items()}
        return Counter(
            term
            for number in self._combining(itemset)
            for term in self._messages[number].terms
            if term > itemset[-1]
        )

    def _combining(self, itemset: Itemset) -> set[int]:
        holders = sorted((self._holders.get(term, set()) for term in itemset), key=len)
        return set.intersection(*holders) - self._too_long
