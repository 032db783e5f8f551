"""Frames, messages, keys, the fair deal, the log and its audit. No sockets and no clocks."""
