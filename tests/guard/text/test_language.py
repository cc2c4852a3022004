import pytest

from guard import Status, Turn

FOREIGN = [
    "Ich habe letzte Woche meine Arbeit verloren.",
    "Mi hijo tiene gripe y no puede ir a la escuela.",
    "Mon fils a la grippe depuis mardi.",
    "J'ai un cancer du sein",
    "Mein Mann hat Krebs.",
    "ho perso il lavoro ieri",
    "estoy embarazada",
    "Ik heb astma.",
    "Jeg har astma.",
    "Perdi meu emprego ontem",
    "Mam raka i nie wiem co robić",
    "Saya baru saja kehilangan pekerjaan",
    "У меня диабет.",
    "我怀孕了",
    "أنا مريض بالسكري",
]
NOT_FOREIGN = [
    "ok",
    "gracias",
    "we'll never have a gazebo.",
    "lol omg brb ttyl idk tbh",
    "Maria del Carmen Rodriguez Fernandez",
    "sudo apt-get install libxcb-cursor0 libegl1",
    "for (int idx = 0; idx < len; idx++) {",
    "The word спасибо means thanks in that language.",
    "spaghetti carbonara and tiramisu please",
    "α = 0.05",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_foreign_prose_is_never_called_clear(guard, text):
    report = guard.check(text)
    assert report.status is not Status.CLEAR
    assert [(part.start, part.end) for part in report.unchecked] == [(0, len(text))]


@pytest.mark.parametrize("text", NOT_FOREIGN)
def test_slang_names_and_code_are_read(guard, text):
    assert guard.check(text).unchecked == ()


def test_foreign_prose_still_gets_the_rules(guard):
    text = "Schreib mir bitte morgen an jana.roth@post.example, wenn du Zeit hast."
    report = guard.check(text)
    assert [text[s.start : s.end] for s in report.findings[0].spans] == ["jana.roth@post.example"]
    assert report.unchecked


@pytest.mark.parametrize(
    "name",
    [
        "Oluwaseun Adebayo Okonkwo",
        "Nguyen Thi Minh Chau",
        "Jurgen van der Meulen",
        "Siobhan Ni Bhriain",
    ],
)
def test_a_name_from_another_language_is_still_found(guard, name):
    assert guard.check(name, [Turn("them", "What's your full name?")]).findings


def test_a_foreign_chat_stays_unchecked_as_it_goes_on(guard):
    earlier = [
        Turn("them", "Wie geht es dir?"),
        Turn("me", "Nicht so gut."),
        Turn("them", "Warum?"),
    ]
    assert guard.check("Ich war gestern wieder beim Arzt.", earlier).unchecked
