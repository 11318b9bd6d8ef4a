"""`mastermind play`: in colour on a terminal, and as plain lines in a pipe."""
