"""Nothing leaves the machine: no internet socket is even opened, by Python or by native code."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs network namespaces")

# Any of these silences onnxruntime's uploader, which would make this test pass falsely.
KEPT_VARIABLES = ("PATH", "HOME", "LANG", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
PRIVATE = "Ask Dr. Roe. I have diabetes. Write to kit@post.example or ring +1 415 555 0163."
CHATGUARD = f"{sys.executable} -m guard"


def internet_sockets(script, folder):
    """Run a shell script in an empty network namespace. Return its output and its attempts."""
    trace = folder / "trace"
    namespace = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    tracer = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=socket", "-o", trace]
    environment = {name: os.environ[name] for name in KEPT_VARIABLES}
    environment |= {"TEXT": PRIVATE, "DISPLAY": os.environ.get("DISPLAY", "")}
    done = subprocess.run(
        [*namespace, *tracer, "sh", "-c", script],
        env=environment,
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=180,
    )
    return done.stdout, [line for line in trace.read_text().splitlines() if "AF_INET" in line]


def test_the_trace_would_see_an_attempt(tmp_path):
    _, attempts = internet_sockets(
        f"{sys.executable} -c 'import socket; socket.socket()'", tmp_path
    )
    assert attempts


def test_the_command_line_opens_no_internet_socket(tmp_path):
    script = f"""
        {CHATGUARD} check "$TEXT"; {CHATGUARD} redact "$TEXT"
        echo "$TEXT" > note.txt; {CHATGUARD} scan note.txt --html report.html
        env -u DISPLAY {CHATGUARD} doctor
    """
    output, attempts = internet_sockets(script, tmp_path)
    assert "Health" in output
    assert "[VALUE_1]" in output
    assert "note.txt" in output
    assert attempts == []


def test_the_app_opens_no_internet_socket(tmp_path, x_display):
    script = f"""
        {CHATGUARD} & app=$!
        appears() {{ timeout 60 xdotool search --sync --onlyvisible --name "^$1$" > /dev/null; }}
        appears ChatGuard
        printf %s "$TEXT" | xclip -selection clipboard -quiet > /dev/null 2>&1 & owner=$!
        appears "ChatGuard popup" && echo popup
        kill $app $owner
    """
    output, attempts = internet_sockets(script, tmp_path)
    assert "popup" in output
    assert attempts == []
