old:
  code: 1
  output: |
    F821 Undefined name `ancient`
     --> src/a.py:3:17
      |
    2 | sound_value = 1
    3 | ancient_value = ancient
      |                 ^^^^^^^

    Found 1 error.
  reports: []
moved:
  code: 1
  output: |
    F821 Undefined name `ancient`
     --> src/a.py:5:17
      |
    3 | handles_errors_value = 1
    4 | later_value = 1
    5 | ancient_value = ancient
      |                 ^^^^^^^

    Found 1 error.
  reports: []
more:
  code: 1
  output: |
    F821 Undefined name `fresh`
     --> src/a.py:2:15
      |
    2 | fresh_value = fresh
      |               ^^^^^
    3 | sound_value = 1
    4 | ancient_value = ancient
      |

    F821 Undefined name `ancient`
     --> src/a.py:4:17
      |
    2 | fresh_value = fresh
    3 | sound_value = 1
    4 | ancient_value = ancient
      |                 ^^^^^^^

    Found 2 errors.
  reports: []
