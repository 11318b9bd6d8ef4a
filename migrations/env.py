"""Run by `mastermind migrate`, which holds the lock and the transaction."""

from alembic import context

from mastermind_api.db.tables import metadata

connection = context.config.attributes.get("connection")
if connection is None:
    raise SystemExit("Run `mastermind migrate`: it checks and locks the database first.")
context.configure(
    connection=connection,
    target_metadata=metadata,
    transactional_ddl=True,
    version_table_schema=context.config.attributes.get("schema"),
)
context.run_migrations()
