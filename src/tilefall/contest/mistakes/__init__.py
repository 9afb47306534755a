"""Naming a program's mistake from its answers alone.

Each problem has a model: a contestant's program with a switch for every rule that people get wrong.
A program has a mistake if the model, with that rule switched, gives the same answers.

model.py has the types, probes.py finds the cases that show each mistake, examination.py runs a
program on them, and naming.py finds the model that fits its answers.
"""
