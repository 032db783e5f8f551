"""What only the host sees and does, in a terminal or on their page."""
