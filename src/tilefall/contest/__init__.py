"""Three programming contest problems, and tools for those who solve or teach them.

Each problem has a folder, which problems.py describes. The tools work on any of them: stress/ tests
a contestant's program, testset.py makes tests, and packages.py lays them out for an online judge.
codingame.py is a bot for CodinGame's SameGame.
"""
