"""What players tell: who may read it, drafts, recordings, the book and the record."""
