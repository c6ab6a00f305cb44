from . import alias_finder

alias_finder.install()
