import shutil
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

from guard.detection.model import Model, shipped_model, stage_file
from guard.detection.window import Said, choose_window
from guard.errors import ModelError

SHIPPED = files("guard.shipped")


@pytest.mark.parametrize(
    "damage",
    [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9] + b"\0" * 9)],
)
def test_a_missing_or_damaged_model_is_refused(tmp_path, damage):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    damage(folder / stage_file(1))
    with pytest.raises(ModelError, match="missing or damaged"):
        Model(folder)


def test_the_model_fits_its_size_budget():
    assert (
        sum(len((SHIPPED / name).read_bytes()) for name in shipped_model().checksums) <= 40_000_000
    )


def test_thresholds_are_in_order():
    bars = shipped_model().thresholds
    levels = [bars.disclosure[level] for level in ("strict", "balanced", "relaxed")]
    assert max(bars.early_exits) < levels[0] < levels[1] < levels[2]


def test_a_long_turn_does_not_push_its_question_out():
    earlier = [Said(False, "what do they pay you?"), *[Said(False, "No rush.")] * 4]
    assert choose_window(earlier) == [0, 3, 4]


def test_a_short_reply_is_never_dismissed_by_the_first_layers():
    model = Model(Path(str(SHIPPED)))
    first_exits_wide_open = [1.0] * (len(model.thresholds.early_exits) - 1) + [0.0]
    model.thresholds = replace(model.thresholds, early_exits=first_exits_wide_open)
    assert len(model.read("about 62k", [Said(False, "what do they pay you?")]).early) > 1
    assert len(model.read("they pay me about 62k").early) == 1
