"""What all features share: access, retries, paging, views, and steps such as making a move."""
