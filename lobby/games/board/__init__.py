"""The live part of a table's page, rendered for each viewer from cached regions."""
