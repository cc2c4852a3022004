"""Cross-validate by corpus: `python -m models.evaluation.folds --data DIR`.

It prints the drop on unfamiliar text, and writes the labels that a model firmly contradicts to a
sheet for a second pass.
"""

import argparse
import zlib
from pathlib import Path

import numpy as np

from models.baselines.roberta import train_roberta
from models.evaluation.figures import f1, print_head, print_line, with_interval
from models.labelling.choose import contradicted
from models.reading import probabilities, with_scores
from models.rows import Row, corpus_of, discloses, read_rows, training_rows, write_rows

FIRST_FOLD = frozenset(
    """reddit_sensitive goemotions email_intent self_dialogue persuasion irc sad illness
    arena_prompts reddit_advice""".split()
)


def fold_of(row: Row) -> int:
    if "ref" in row:
        return int(corpus_of(row) not in FIRST_FOLD)
    return zlib.crc32(row["text"].encode()) % 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for checkpoints")
    options = parser.parse_args()
    labelled = training_rows(options.data)
    real = [r for r in read_rows(options.data / "labels/real-dev.jsonl.gz") if not r["unsure"]]
    opinions, verdicts = [], []
    for fold in (0, 1):
        own = [row for row in labelled if fold_of(row) == fold]
        model = train_roberta(own, options.work / f"fold-{fold}")
        opinions += with_scores(model, [r for r in labelled if "ref" in r and fold_of(r) != fold])
        verdicts.append(probabilities(model, real)[:, 0] >= 0.5)
    write_rows(options.work / "contradicted.jsonl", contradicted(opinions))
    said, truth = np.array(verdicts), np.array(list(map(discloses, real)))
    folds, rows = np.array(list(map(fold_of, real))), np.arange(len(real))
    print_head("fold model", "real F1")
    print_line(["trained on the row's corpus", with_interval(f1, truth, said[folds, rows])])
    print_line(["never saw the row's corpus", with_interval(f1, truth, said[1 - folds, rows])])


if __name__ == "__main__":
    main()
