"""Run by Alembic, on the connection that `store.schema` hands it."""

from alembic import context

from itinerary.store.schema import all_tables

context.configure(
    connection=context.config.attributes["connection"], target_metadata=all_tables(), render_as_batch=True
)
context.run_migrations()
