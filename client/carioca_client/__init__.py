"""The client: the connection, the screen and the offline commands."""
