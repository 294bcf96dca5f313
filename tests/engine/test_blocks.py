from emdocs.engine import Rows


def test_blocks_of_one_table_keep_the_terms_of_only_the_latest():
    made = []

    def terms(rows):
        made.append(rows.y[0, 0])
        return rows.y + 1

    a, b = Rows.of([1, 2]).split(1)
    assert [block.lately(terms).item() for block in (a, a, b, b, a)] == [2, 2, 3, 3, 2]
    assert made == [1, 2, 1]
