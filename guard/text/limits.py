"""Past this size, input is refused at once."""

MAX_INPUT_MEGABYTES = 20
MAX_INPUT_BYTES = MAX_INPUT_MEGABYTES * 1_000_000
