"""`gate plugins new`. `test_installed.py` installs and tests what it writes."""

import pytest


@pytest.mark.parametrize(
    ("name", "cause"),
    [("secrets", "already a plugin"), ("My Plugin", "lower-case"), ("../up", "lower-case"), ("", "lower-case")],
)
def test_a_bad_name_writes_nothing(repo, name, cause):
    result = repo.gate("plugins", "new", name)
    assert result.returncode == 2 and cause in result.stderr
    assert [path.name for path in repo.path.iterdir()] == [".git"]


def test_nothing_is_overwritten(repo):
    repo.write({"gate-mine/README.md": "Mine\n"})
    assert "gate-mine is already there" in repo.gate("plugins", "new", "gate-mine").stderr
    assert (repo.path / "gate-mine/README.md").read_text() == "Mine\n"
