import pytest

from app.launch import prepare
from tests.app.driver import Driver
from tests.guard.settings.conftest import keyring  # noqa: F401


@pytest.fixture(scope="session")
def prepared(qapp):
    prepare(qapp)
    return qapp


@pytest.fixture
def start(prepared, home):
    """Start the app in this process, as many times as a test likes."""
    running = []

    def start_app(*arguments, **options):
        if running:
            running.pop().close()
        running.append(Driver(*arguments, **options))
        return running[0]

    yield start_app
    for driver in running:
        driver.close()


@pytest.fixture
def user(start):
    return start()
