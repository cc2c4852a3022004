"""The self-learned threshold."""

from fractions import Fraction

from guard.exposure.tree import Tree
from guard.exposure.window import Window

RECURS_FROM = 3  # messages


def learn_threshold(window: Window) -> Fraction:
    """The highest threshold that keeps every term seen in three or more messages."""
    recurring = (count for count in window.extensions(()).values() if count >= RECURS_FROM)
    return Fraction(min(recurring, default=RECURS_FROM), max(len(window), RECURS_FROM))


def retuned(tree: Tree, threshold: Fraction) -> Tree:
    """Give a tree that selects what `threshold` does: the same one for as long as it will do."""
    size = len(tree.window)
    if not size or tree.least_support == threshold * size:
        return tree
    # Half a message lower selects the same itemsets, and still does after the next arrival.
    return Tree(tree.window, threshold - Fraction(1, 2 * size))
