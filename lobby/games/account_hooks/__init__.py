"""What happens at a user's tables when their account is changed, exported or deleted."""
