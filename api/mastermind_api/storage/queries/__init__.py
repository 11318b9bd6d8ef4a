"""The SQL that reads. Each function takes a connection, and changes nothing."""
