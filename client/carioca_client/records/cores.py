"""Moved."""

from carioca_protocol.system.workers import shared_out, usable_cores

__all__ = ["shared_out", "usable_cores"]
