"""The mails and pushes about a table: when each is queued, and what it says."""
