"""Finding a small input on which a contestant's program is wrong.

Each problem is a module with the same four functions:

    cases(random)                  endless valid inputs, aimed at known mistakes, small ones first
    text(case)                     the contest's input
    smaller(case)                  valid inputs that are strictly simpler, boldest first
    explain(case, ours, theirs)    what is wrong with an output, and the boards where it parts
"""
