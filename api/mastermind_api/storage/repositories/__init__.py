"""How jobs change the database: one repository for each kind of record."""
