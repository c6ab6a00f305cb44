"""The site's benchmarks. `./run bench NAME` runs each public module."""
