import sys

from support.fakes import github_token
from support.tools import PROJECT


def test_it_scores_a_creddata_checkout_and_a_history(repo):
    labels = [(1, "T", "Token"), (2, "F", "Token"), (4, "T", "UUID")]
    rows = "".join(f"data/r/a.txt,{line},{line},{truth},{category}\n" for line, truth, category in labels)
    repo.commit({".gitignore": "data\n", "meta/r.csv": "FilePath,LineStart,LineEnd,GroundTruth,Category\n" + rows})
    repo.commit({"leak.txt": github_token()})
    repo.write({"data/r/a.txt": "".join(f"{github_token(seed)}\n" for seed in range(3)) + "an id\n"})
    script = PROJECT / "benchmarks/accuracy.py"
    output = repo.run(sys.executable, script, "--creddata", ".", "--histories", ".", check=True).stdout
    assert "| gate | all | 1 | 1 | 1 | 0.500 | 0.500 | 0.500 | 0.333 | 0.400 |" in output
    assert "| gate | without UUID | 1 | 1 | 1 | 1.000 |" in output
    assert "| repo | 2 | 1 (500.0) |" in output
