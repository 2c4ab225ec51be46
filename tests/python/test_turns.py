import pytest
from gridreach import Index, LiveIndex, Map


@pytest.mark.parametrize("kind", [Index, LiveIndex])
def test_each_quarter_turn_adds_its_cost(kind):
    index = kind(Map(9, 9))
    path = index.path((0, 0), (4, 4), turn_cost=2)
    assert (path.length, path.distance, path.turns) == (10, 8, 1)
    assert index.path((0, 0), (4, 4), turn_cost=2, leave="+x", arrive="+x").turns == 2
    assert index.path((0, 0), (4, 4)).turns is None
    assert index.lengths((0, 0), [(4, 0), (4, 4)], turn_cost=2).tolist() == [4, 10]
    with pytest.raises(ValueError, match="leave"):
        index.path((0, 0), (4, 4), leave="east")


def test_a_turn_costs_a_length_in_the_units_of_the_question():
    index = Index(Map(9, 9, resolution=0.5))
    ends = (0.1, 0.1), (2.1, 2.1)
    assert index.path(*ends, turn_cost=3).length == 7
    assert index.matrix([ends[0]], [ends[1]], turn_cost=3).tolist() == [[7]]
    assert index.path((0, 0), (4, 4), turn_cost=3, units="cells").length == 11
