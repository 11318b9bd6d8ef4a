"""`mastermind check`: whether a student's file solves the exercise.

`runs` starts a process for each file. All the other modules run inside that, from `examiner` on.
"""
