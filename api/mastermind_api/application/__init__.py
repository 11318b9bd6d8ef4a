"""What use cases share: the service, access, retries, paging, streams and the solver."""
