from core.batching import batches


def test_a_batch_ends_at_its_count_or_sooner_if_its_texts_are_long():
    lengths = [1, 2, 3, 100_000, 100_000, 900_000, 4]
    assert list(batches(lengths, 3, int)) == [[1, 2, 3], [100_000, 100_000], [900_000], [4]]
