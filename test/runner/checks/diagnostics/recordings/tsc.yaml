old:
  code: 2
  output: |
    src/a.ts(3,30): error TS2304: Cannot find name 'ancient'.
  reports: []
moved:
  code: 2
  output: |
    src/a.ts(5,30): error TS2304: Cannot find name 'ancient'.
  reports: []
more:
  code: 2
  output: |
    src/a.ts(2,28): error TS2304: Cannot find name 'fresh'.
    src/a.ts(4,30): error TS2304: Cannot find name 'ancient'.
  reports: []
