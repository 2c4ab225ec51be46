import itertools
import re
from pathlib import Path

import numpy as np

GUIDE = Path(__file__).parents[2] / "docs/guides/connectors.md"


def test_the_guides_connectors_end_square_wherever_a_box_is_dragged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = {}
    exec(re.search(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1], guide)
    for x, y in itertools.product(range(37, 100, 3), range(39, 80, 2)):
        guide["place"]("D", x, y)
        for wire in guide["wires"]:
            guide["connect"](*wire)
        for route in guide["routes"].values():
            ends = route[:-1], route[1:]
            first, *between, last = np.hstack([np.minimum(*ends), np.maximum(*ends)])
            for x1, y1, x2, y2 in first, last:
                assert (x2 - x1, y2 - y1) == (guide["GAP"], 0)
            # No other leg comes back into the gap round a box.
            for leg, box in itertools.product(between, guide["boxes"].values()):
                gap = guide["widened"](box, guide["GAP"])
                assert any(leg[:2] > gap[2:]) or any(leg[2:] < gap[:2])
