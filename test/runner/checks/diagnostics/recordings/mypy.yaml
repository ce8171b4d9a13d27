old:
  code: 1
  output: |
    src/a.py:3: error: Name "ancient" is not defined  [name-defined]
    Found 1 error in 1 file (checked 1 source file)
  reports: []
moved:
  code: 1
  output: |
    src/a.py:5: error: Name "ancient" is not defined  [name-defined]
    Found 1 error in 1 file (checked 1 source file)
  reports: []
more:
  code: 1
  output: |
    src/a.py:2: error: Name "fresh" is not defined  [name-defined]
    src/a.py:4: error: Name "ancient" is not defined  [name-defined]
    Found 2 errors in 1 file (checked 1 source file)
  reports: []
