import pytest

from grader.sandbox.runner import Runner


@pytest.fixture(scope="module", params=["fork", "spawn"])
def runner(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPGRADE_START", request.param)
        started = Runner()
    with started:
        yield started
