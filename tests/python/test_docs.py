import re
from pathlib import Path

import gridreach
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/guides/robot.md", "docs/guides/connectors.md"]
)
def test_examples_print_what_their_comments_say(page, tmp_path, monkeypatch, capsys):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    exec(code, {})
    expected = re.findall(r"print\(.*\)  # (.*)", code)
    assert expected
    assert capsys.readouterr().out.splitlines() == expected


def test_the_dask_example_on_two_processes(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    import dask_example

    index = gridreach.Index(gridreach.generate("rings", 300, 300))
    points = np.random.default_rng(1).integers(300, size=(4, 500, 4))
    parts = [pd.DataFrame(part, columns=["from_x", "from_y", "to_x", "to_y"]) for part in points]
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        table = dask_example.answer_all(client, parts, index)

    rows = points.reshape(-1, 4)
    assert table["status"].tolist() == index.status(rows[:, :2], rows[:, 2:]).tolist()
    assert table["status"].nunique() > 2
