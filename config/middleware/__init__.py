"""What keeps requests right on a slow network and a shared device."""
