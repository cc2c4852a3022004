"""spaCy's English language data, without the rest of spaCy.

`import spacy` takes 50 MB and a third of a second, and its downloader opens a socket as it loads.
So the data modules are imported under an alias, whose packages run no `__init__.py`.
"""

import operator
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

# The files that this reads, which a frozen build must hold.
DATA_FILES = [
    "lang/char_classes.py",
    "lang/tokenizer_exceptions.py",
    "lang/en/tokenizer_exceptions.py",
]
_ALIAS = "_spacy_language_data"


def english_special_cases() -> list[str]:
    """The words that spaCy's tokenizer treats specially, abbreviations among them."""
    installed = find_spec("spacy")
    if not installed or not installed.submodule_search_locations:
        raise ModuleNotFoundError("spaCy is not installed", name="spacy")
    root = Path(*installed.submodule_search_locations)
    _stand_in("", __path__=[])
    _stand_in(".lang", __path__=[str(root / "lang")])
    _stand_in(".lang.en", __path__=[str(root / "lang" / "en")])
    _stand_in(".symbols", ORTH="ORTH", NORM="NORM")
    _stand_in(".util", update_exc=operator.or_)
    return list(import_module(f"{_ALIAS}.lang.en.tokenizer_exceptions").TOKENIZER_EXCEPTIONS)


def _stand_in(name: str, **contents: object) -> None:
    module = sys.modules[_ALIAS + name] = ModuleType(_ALIAS + name)
    vars(module).update(contents)
