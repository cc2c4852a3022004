"""SL-SDMA's enumeration tree: the frequent itemsets of a window, kept up as it slides.

A slide only lowers each node's two bounds, and a node is recounted when one runs out.
docs/exposure.md derives them.
"""

from collections.abc import Iterable, Iterator, KeysView
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from guard.exposure.window import MAX_COMBINED_TERMS, Itemset, Transaction, Window

MAX_ITEMSET = 3


@dataclass(eq=False, slots=True)
class _Node:
    itemset: Itemset
    parent: "_Node | None"
    children: "dict[str, _Node] | None" = None  # None while infrequent: no superset can be frequent
    support: int = 0
    updated: int = 0  # the slide at which `support` was counted
    # Bound one: how many messages that hold the itemset may depart (frequent) or arrive (if not).
    holders_left: int = 0
    # Bound two: how many net arrivals (frequent) or net departures (if not) it can take, kept as
    # the window size at which they run out, so that a slide lowers it without a visit.
    alarm_size: int = 0


class Tree:
    """An itemset is frequent when its share of the window's messages reaches `threshold`.

    The threshold is fixed, since the bounds rest on it: for another, grow a new tree.
    """

    def __init__(self, window: Window, threshold: Fraction) -> None:
        self.window = window
        self.recounts = 0
        self._c, self._d = threshold.as_integer_ratio()
        self._slides = self._swept_at = self._departed_since_sweep = 0
        self._alarms: dict[int, set[_Node]] = {}
        self._frequent: dict[Itemset, _Node] = {}
        self._miscounted: set[_Node] = set()  # still frequent, but `support` is out of date
        self._root = _Node((), None)
        self._expand(self._root)

    def __len__(self) -> int:
        return sum(1 for _ in _descendants(self._root))

    @property
    def least_support(self) -> int:
        """How many messages make an itemset frequent, at the window's present size."""
        return max(1, -(-self._c * len(self.window) // self._d))

    @property
    def itemsets(self) -> KeysView[Itemset]:
        """The frequent itemsets, which the bounds keep right without any counting."""
        return self._frequent.keys()

    def frequent(self) -> dict[Itemset, int]:
        """Every frequent itemset, with its exact support."""
        self._recount(self._miscounted)
        return {itemset: node.support for itemset, node in self._frequent.items()}

    def slide(self, now: datetime, arrivals: Iterable[Transaction] = ()) -> None:
        """Add any number of messages, oldest first, and drop those that `now` leaves behind."""
        self._slides += 1
        before = len(self.window)
        due: set[_Node] = set()
        for time, terms in arrivals:
            self._lower(self._root, self.window.add(time, terms), due, arriving=True)
        for terms in self.window.drop_expired(now):
            self._lower(self._root, terms, due, arriving=False)
            self._departed_since_sweep += 1
        low, high = sorted((before, len(self.window)))
        for size in range(low, high + 1):
            due.update(self._alarms.get(size, ()))
        if self._departed_since_sweep > len(self.window):
            due.update(self._neglected())
        self._recount(due)

    def _lower(self, parent: _Node, terms: Itemset, due: set[_Node], *, arriving: bool) -> None:
        """Lower the first bound of each node below `parent` that the message holds."""
        assert parent.children is not None
        deeper = len(parent.itemset) + 1 < MAX_ITEMSET and len(terms) <= MAX_COMBINED_TERMS
        for index, term in enumerate(terms, 1):
            node = parent.children.get(term)
            if node is None:
                if not arriving:
                    continue
                node = parent.children[term] = _Node((*parent.itemset, term), parent)
            frequent = node.children is not None
            if frequent != arriving:
                node.holders_left -= 1
                if node.holders_left < 0:
                    due.add(node)
            if frequent:
                self._miscounted.add(node)
                if deeper:
                    self._lower(node, terms[index:], due, arriving=arriving)

    def _neglected(self) -> list[_Node]:
        """No bound notices that a leaf has left the window, so look once in each turnover."""
        since, self._swept_at, self._departed_since_sweep = self._swept_at, self._slides, 0
        return [n for n in _descendants(self._root) if n.children is None and n.updated <= since]

    def _recount(self, nodes: Iterable[_Node]) -> None:
        for node in sorted(nodes, key=lambda node: len(node.itemset)):
            if node.parent is not None:  # or it has just been cut off with an ancestor
                self.recounts += 1
                self._settle(node, self.window.support(node.itemset))

    def _settle(self, node: _Node, support: int) -> None:
        """Given its exact support, put a node in the right state with fresh bounds."""
        self._unlist(node)
        node.support, node.updated = support, self._slides
        spare = support - self.least_support
        if spare >= 0:
            node.holders_left = spare // 2
            node.alarm_size = (support - node.holders_left) * self._d // self._c + 1
            self._frequent[node.itemset] = node
            if node.children is None:
                self._expand(node)
        else:
            self._prune(node)
            if not support:
                assert node.parent is not None and node.parent.children is not None
                del node.parent.children[node.itemset[-1]]
                return
            node.holders_left = (-spare - 1) // 2
            node.alarm_size = (support + node.holders_left) * self._d // self._c
        self._alarms.setdefault(node.alarm_size, set()).add(node)

    def _expand(self, node: _Node) -> None:
        node.children = {}
        if len(node.itemset) < MAX_ITEMSET:
            for term, support in self.window.extensions(node.itemset).items():
                child = node.children[term] = _Node((*node.itemset, term), node)
                self._settle(child, support)

    def _prune(self, node: _Node) -> None:
        for descendant in _descendants(node):
            self._unlist(descendant)
            descendant.parent = None
        node.children = None

    def _unlist(self, node: _Node) -> None:
        self._frequent.pop(node.itemset, None)
        self._miscounted.discard(node)
        if ringing := self._alarms.get(node.alarm_size):
            ringing.discard(node)
            if not ringing:
                del self._alarms[node.alarm_size]


def _descendants(node: _Node) -> Iterator[_Node]:
    for child in (node.children or {}).values():
        yield child
        yield from _descendants(child)
