"""Stress testing: finding a small input on which a contestant's program is wrong.

tester.py has the loop, and report.py puts the result in words.
"""
