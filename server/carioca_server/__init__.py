"""The server: connections, the lobby, tables and storage."""
