"""The learned picture reader: its drawings, its networks and their training."""
