"""The Mayan solver: iterative deepening with a lower bound (IDA*). Start at deepening.py."""
