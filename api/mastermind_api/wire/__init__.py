"""The shapes of requests and replies, shared by the server and the client."""
