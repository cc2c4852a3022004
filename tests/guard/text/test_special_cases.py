import json
import subprocess
import sys

from guard.text.special_cases import english_special_cases


def printed_by(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    return json.loads(done.stdout)


def test_the_words_are_those_of_spacy_itself():
    own = printed_by(
        "import json, spacy; print(json.dumps(list(spacy.blank('en').tokenizer.rules)))"
    )
    ours = set(english_special_cases())
    assert "Dr." in ours
    assert ours == {word for word in own if "\u2019" not in word} | (ours & set(own))


def test_a_check_leaves_the_rest_of_spacy_unloaded():
    loaded = printed_by(
        "import json, sys, guard; guard.Guard().check('See Dr. Who. Then rest.');"
        "print(json.dumps(list(sys.modules)))"
    )
    assert not {"spacy", "thinc", "urllib3"} & set(loaded)
