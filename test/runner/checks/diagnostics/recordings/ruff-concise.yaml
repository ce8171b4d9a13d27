old:
  code: 1
  output: |
    src/a.py:3:17: F821 Undefined name `ancient`
    Found 1 error.
  reports: []
moved:
  code: 1
  output: |
    src/a.py:5:17: F821 Undefined name `ancient`
    Found 1 error.
  reports: []
more:
  code: 1
  output: |
    src/a.py:2:15: F821 Undefined name `fresh`
    src/a.py:4:17: F821 Undefined name `ancient`
    Found 2 errors.
  reports: []
