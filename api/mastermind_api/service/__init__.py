"""What every concept's use cases run on: jobs and reads, access, paging, and a worker's parts."""
