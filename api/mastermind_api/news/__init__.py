"""What tells an open page when to load again, so that it need not keep asking."""
