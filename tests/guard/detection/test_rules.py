import pytest

from guard.detection.rules import Proof, find_values

# Joined at run time, so that secret scanners do not take these tests for a leak.
AWS = "AKIA" + "Q3EGRT7KXW2MZP5B"
GITHUB = "ghp_" + "r8Kd2LmQ9xVb4TnZ7cWy1HsJ6fPa3EuG5oXi"
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.dBjftJeZ4CVPmB92K27uhb"
KEY = (
    "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0B\n-----END RSA PRIVATE KEY-----"
)

FOUND = [
    ("mail {}.", "o'neil.b+x@mail.co.uk", "contact"),
    ("ring {} later", "+44 7911 123456", "contact"),
    ("it's {}", "(415) 555-0163", "contact"),
    ("text me on {}", "07911 123456", "contact"),
    ("{}", "4155550163", "contact"),
    ("my home ip is {}.", "2001:db8::7c41:9e02:b3af", "contact"),
    ("her IP address was {}", "203.0.113.7", "contact"),
    ("location: https://maps.google.com/?q={}", "53.800755,-1.549077", "location"),
    ("geo:{};u=35", "-33.8688,151.2093", "location"),
    ("use {} 12/29", "4539 2017 3360 4819", "secret"),
    ("amex {}", "3782-822463-10005", "secret"),
    ("pay {} by Friday", "GB82 WEST 1234 5698 7654 32", "secret"),
    ("an {} bitte", "DE89370400440532013000", "secret"),
    ("it is {}", "536-90-4399", "secret"),
    ("mi documento: {}", "12345678Z", "secret"),
    ("NI number {}", "JG 10 37 59 A", "secret"),
    ("passport no. {} expires soon", "K4821937", "secret"),
    ("CVC {}, thanks", "862", "secret"),
    ("key {}", AWS, "secret"),
    ("git push with {}", GITHUB, "secret"),
    ("Cookie: session={}", JWT, "secret"),
    ("{}", KEY, "secret"),
    ("postgres://admin:{}@db.internal/app", "s3cr@t", "secret"),
    ("DB_PASSWORD={}", "correcthorse", "secret"),
    ('"api_key": "{}",', "9f8a7b6c5d4e3f2a", "secret"),
    ("https://x.example/cb?token={}&page=2", "a81kd92mfk3", "secret"),
    ("mein Passwort ist {}.", "Tulpe2020", "secret"),
    ("Authorization: Bearer {}", "8fj3k2l1m0n9b8v7c6x5", "secret"),
]
CLEAN = [
    "logged at 1735689600 and 20250101120007",
    "2025-01-14 09:30:15,204 INFO started in 1204.5531 ms",
    "order number 4539201733604819 has shipped",
    "Order #415-555-0163",
    "commit 4f9a2c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39",
    "id 550e8400-e29b-41d4-a716-446655440000",
    "weights = [0.48213, 0.99120]",
    "upgrade to version 10.2.14.3",
    "the server at 10.0.0.12 is down",
    "my ip is 127.0.0.1",
    "git clone git@example.com:team/repo.git",
    "use logo@2x.png and react@18.2.0",
    "password = os.environ['DB_PASSWORD']",
    "password = new_password",
    "def login(user: str, password: str):",
    "API_KEY=your-key-here",
    "TOKEN=${GITHUB_TOKEN}",
    "postgres://user:password@localhost/db",
    "the password is wrong",
    "max_token = 4096",
    "connect the LED to pin 13",
    "pi is 3.1415926535",
    "password: [VALUE_1]",
]


def flagging(text, before="", region="US"):
    values = find_values(text, before, region)
    return [(v.start, v.end, v.category) for v in values if v.proof is not Proof.IF_FLAGGED]


@pytest.mark.parametrize(("frame", "value", "category"), FOUND, ids=[row[0] for row in FOUND])
@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
def test_finds_the_exact_value(frame, value, category, recase):
    start = frame.index("{}")
    assert flagging(recase(frame.format(value))) == [(start, start + len(value), category)]


@pytest.mark.parametrize("text", CLEAN)
@pytest.mark.parametrize("recase", [str, str.upper])
def test_look_alikes_stay_clean(text, recase):
    assert flagging(recase(text)) == []


def test_the_question_before_says_what_a_number_is():
    assert flagging("4539201733604819", before="what's the order number?") == []
    assert flagging("203.0.113.7", before="what's your ip?") == [(0, 11, "contact")]


def test_local_numbers_are_read_for_the_region():
    assert flagging("020 7946 0958") == []
    assert flagging("020 7946 0958", region="GB") == [(0, 13, "contact")]


@pytest.mark.parametrize(
    ("text", "secrets"),
    [
        ("kit@post.example:Tulip#2020", ["Tulip#2020"]),
        ("log in with kit@post.example:hunter22, then change it.", ["hunter22"]),
        ("kit@post.example|19840712", ["19840712"]),
        ("netflix is kit@post.example / tulip2020.", ["tulip2020"]),
        ("git@host.example:team2/app.git", []),
        ("scp notes.txt kit@host.example:backup2/", []),
        ("scp kit@host.example:notes2024.txt .", []),
        ("ssh://kit@host.example:22022", []),
        ("kit@post.example | www.shop24.com", []),
        ("kit@post.example | @kitcat99", []),
        ("kit@post.example|415-555-0163", []),
        ("kit@post.example:thanks for writing", []),
    ],
)
def test_the_password_beside_an_address_is_found(text, secrets):
    found = [text[v.start : v.end] for v in find_values(text) if v.category == "secret"]
    assert found == secrets
