"""What can be done at a table. Each action takes the locked table: pass it to `submit()`."""
