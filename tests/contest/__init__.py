"""Judges, stress tests, test sets and the bot."""
