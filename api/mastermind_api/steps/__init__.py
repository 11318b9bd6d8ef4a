"""What use cases share: access, retries, paging, views, and steps such as making a move."""
