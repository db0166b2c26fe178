import httpx
import pytest
from studio_page import StudioPage, chromium

from icone.studio.server import Server


@pytest.fixture
def server(tmp_path):
    """A studio on an empty folder, `tmp_path`."""
    with Server(tmp_path).in_background() as running:
        yield running


@pytest.fixture
def api(server):
    """A client for the routes. `api.open(key)` opens a document, which later requests name."""
    base = f"{server.origin}/{server.token}/api/"
    with httpx.Client(base_url=base, trust_env=False, timeout=120) as client:

        def open_document(key, **more):
            client.params = {"document": key}
            return client.post("documents/open", json={"key": key, **more}).json()

        client.open = open_document
        yield client


# Not for the session: other tests should meet no event loop and no child process.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def studio(browser, server):
    """A page of 1366 × 768. The test fails if it logs an error or asks another host."""
    studio = StudioPage(browser, server)
    yield studio
    studio.page.context.close()
    assert studio.faults == []
