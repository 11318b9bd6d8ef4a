"""What runs use cases: `Service` turns each into a job or a read, and holds a worker's parts."""

from mastermind_api.model.records import Player
from mastermind_api.service.service import Service
from mastermind_api.steps.access import Caller
from mastermind_api.steps.idempotency import Reply
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_api.storage.transactions.reader import Snapshot

# The names in the signature of nearly every use case.
__all__ = ["Caller", "Player", "Reply", "Service", "Snapshot", "UnitOfWork"]
