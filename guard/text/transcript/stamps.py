"""How apps write dates and times, as fragments for case-blind patterns."""

HALF_DAY = r"[ap]\.?[ ]?m\b\.?"
TIME = rf"(?:[01]?\d|2[0-4])[:.][0-5]\d(?:[:.][0-5]\d)?(?!\d)(?: ?{HALF_DAY})?"
NUMERIC_DATE = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_NAMED_DATE = rf"(?:{MONTH} {_DAY}|{_DAY} {MONTH})(?:,? \d{{4}})?"
_AT = r",? {1,2}(?:(?:at|um|a las|as|a|klo|kl\.?|alle|om) )?"

DATE = rf"(?:{WEEKDAY},? {{1,2}})?(?:{NUMERIC_DATE}|{_NAMED_DATE})"
DATE_AND_TIME = rf"(?:{DATE}{_AT}{TIME}|{TIME}, {NUMERIC_DATE})"
RECENT_TIME = rf"(?:(?:{DATE}|{WEEKDAY}|today|yesterday){_AT})?{TIME}"
MAIL_DATE = (
    rf"{DATE}(?:{_AT}{TIME})?(?: ?(?:gmt|utc)?[+-]\d\d?:?\d{{0,2}})?"
    r"(?: \(?(?:gmt|utc|bst|ist|cest|[ecmp][sd]t|cet)\b\)?)?"
)
