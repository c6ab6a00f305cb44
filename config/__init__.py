import lobby  # noqa: F401  (it installs the aliases, which a host's settings may need already)
