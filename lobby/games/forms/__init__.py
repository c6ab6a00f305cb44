"""The forms that any table has. Each game adds one for each of its moves."""
