"""How a server runs queries and jobs: the reader, the writer, and the writer's batches."""
