"""Playing with strangers: the list of open tables, players' records, blocks, and matching."""
