import pytest

from tests.support.push_service import PushService


@pytest.fixture
def service(settings, tmp_path, monkeypatch):
    stand_in = PushService(tmp_path)
    settings.PUSH_HOSTS = [stand_in.host]
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(stand_in.certificate))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield stand_in
    stand_in.stop()
