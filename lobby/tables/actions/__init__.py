"""Changes to who sits at a table. Most take the locked table, and go to `submit()`."""
