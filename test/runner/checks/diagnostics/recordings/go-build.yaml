old:
  code: 2
  output: |
    # example.com/app/sums
    sums/a.go:3:21: undefined: ancient
  reports: []
moved:
  code: 2
  output: |
    # example.com/app/sums
    sums/a.go:5:21: undefined: ancient
  reports: []
more:
  code: 2
  output: |
    # example.com/app/sums
    sums/a.go:2:19: undefined: fresh
    sums/a.go:4:21: undefined: ancient
  reports: []
