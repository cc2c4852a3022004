import csv

TABLE = """\
when;name;age;city;comment
13.03.2025 09:12;Dana;34;Leeds;Works well.
13.03.2025 11:40;Omar;36;Leeds;My email is omar.haddad@gmail.com
14.03.2025 15:05;Zoe;58;York;
;Tom;61;Hull;
"""
ROLES = ["--k", 2, "--time", "When", "--period", "day", "--quasi", "age, city"]


def test_it_writes_the_copy_and_says_what_was_done(chatguard, tmp_path):
    source, target = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(TABLE)
    done = chatguard("anonymize", source, "-o", target, *ROLES, "--text", "comment")
    assert (done.returncode, done.stderr) == (0, "")
    header, *rows = csv.reader(target.read_text().splitlines())
    assert header == ["when", "age", "city", "comment"]
    assert [row[:3] for row in rows[::2]] == [
        ["2025-03-13", "34 to 36", "Leeds"],
        ["2025-03-14 or unknown", "58 to 61", "Hull | York"],
    ]
    assert "omar" not in target.read_text()
    for fact in ["2 groups", "1 row had no time", "age 9%", "Dropped: name", "does not cover"]:
        assert fact in done.stdout
    assert sorted(tmp_path.iterdir()) == [source, target]


def test_an_error_is_one_line_and_writes_nothing(chatguard, tmp_path):
    source = tmp_path / "in.csv"
    source.write_text(TABLE + "Total;;189;;\n")
    done = chatguard("anonymize", source, "-o", tmp_path / "out.csv", *ROLES)
    assert done.returncode == 2
    assert done.stderr.startswith("chatguard: line 6: the time column holds words")
    assert list(tmp_path.iterdir()) == [source]
