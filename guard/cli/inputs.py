"""Read the text to check: an argument, standard input, or JSON lines."""

import argparse
import json
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from guard.cli.exits import Exit, worst
from guard.errors import InputError, describe
from guard.parallel import CORES
from guard.report import Turn
from guard.text.limits import MAX_INPUT_BYTES, MAX_INPUT_MEGABYTES

Reply = tuple[dict[str, Any], Exit]
Answer = Callable[[str, list[Turn]], Reply]

_LINES_AHEAD = 4 * CORES


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", help="the text (default: standard input)")
    parser.add_argument(
        "--jsonl",
        action="store_true",
        help='answer each input line {"text": ..., "context": [...]} with one line of JSON',
    )
    parser.add_argument("--me", metavar="NAME", help="your name in a copied chat or mail")


def read_text(argument: str | None) -> str:
    if argument is not None:
        return _decode(argument.encode("utf-8", "surrogateescape"))
    if sys.stdin.isatty():
        print(
            "Type or paste the text, then end the input (Ctrl+D; Ctrl+Z on Windows).",
            file=sys.stderr,
        )
    return _decode(sys.stdin.buffer.read(MAX_INPUT_BYTES + 1))


def _decode(raw: bytes) -> str:
    if len(raw) > MAX_INPUT_BYTES:
        raise InputError(f"the input is over the limit of {MAX_INPUT_MEGABYTES} MB")
    try:
        if b"\0" not in raw:
            return raw.decode("utf-8")
    except UnicodeDecodeError:
        pass
    raise InputError("the input is binary, or text that is not saved as UTF-8")


def answer_lines(argument: str | None, answer: Answer) -> Exit:
    """Answer each line at once. A bad line gets an error as its answer, and the run goes on."""
    lines = (
        _input_lines()
        if argument is None
        else argument.encode("utf-8", "surrogateescape").splitlines()
    )
    exits: set[Exit] = set()
    unprinted: deque[Future[Exit]] = deque()
    # The printer has a thread of its own, so that no answer waits for the next line to be read.
    with ThreadPoolExecutor(CORES) as workers, ThreadPoolExecutor(1) as printer:
        for number, line in enumerate(lines, 1):
            unprinted.append(printer.submit(_print, workers.submit(_reply, answer, number, line)))
            while unprinted and (unprinted[0].done() or len(unprinted) > _LINES_AHEAD):
                exits.add(unprinted.popleft().result())
    return worst(exits | {printed.result() for printed in unprinted})


def _reply(answer: Answer, number: int, line: bytes) -> Reply:
    try:
        return answer(*_parse_request(_decode(line)))
    except Exception as error:  # whatever it is, the caller may be waiting for this line
        return {"error": f"line {number}: {describe(error)}"}, Exit.ERROR


def _print(awaited: Future[Reply]) -> Exit:
    reply, status = awaited.result()
    print(json.dumps(reply), flush=True)
    return status


def _input_lines() -> Iterator[bytes]:
    while line := sys.stdin.buffer.readline(MAX_INPUT_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):  # skip the rest of an over-long line
            line = sys.stdin.buffer.readline(MAX_INPUT_BYTES)


def _parse_request(line: str) -> tuple[str, list[Turn]]:
    try:
        request = json.loads(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise InputError("not JSON") from None
    if not _has_strings(request, "text"):
        raise InputError('expected an object with a "text" string')
    context = [] if request.get("context") is None else request["context"]
    if not isinstance(context, list) or not all(
        _has_strings(t, "speaker", "text") for t in context
    ):
        raise InputError('"context" must be a list of objects with "speaker" and "text" strings')
    return request["text"], [Turn(turn["speaker"], turn["text"]) for turn in context]


def _has_strings(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(key), str) for key in keys)
