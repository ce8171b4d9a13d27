old:
  code: 1
  output: |
    === RUN   Test_sound
    --- PASS: Test_sound (0.00s)
    === RUN   Test_ancient
        a_test.go:11: got 2
    --- FAIL: Test_ancient (0.00s)
    FAIL
    FAIL	example.com/app/sums	0.005s
    FAIL
  reports: []
moved:
  code: 1
  output: |
    === RUN   Test_sound
    --- PASS: Test_sound (0.00s)
    === RUN   Test_handles_errors
    --- PASS: Test_handles_errors (0.00s)
    === RUN   Test_later
        a_test.go:15: not yet
    --- SKIP: Test_later (0.00s)
    === RUN   Test_ancient
        a_test.go:22: got 2
    --- FAIL: Test_ancient (0.00s)
    FAIL
    FAIL	example.com/app/sums	0.004s
    FAIL
  reports: []
more:
  code: 1
  output: |
    === RUN   Test_fresh
        a_test.go:6: got 2
    --- FAIL: Test_fresh (0.00s)
    === RUN   Test_sound
    --- PASS: Test_sound (0.00s)
    === RUN   Test_ancient
        a_test.go:16: got 2
    --- FAIL: Test_ancient (0.00s)
    FAIL
    FAIL	example.com/app/sums	0.008s
    FAIL
  reports: []
broken:
  code: 2
  output: |
    # example.com/app/sums [example.com/app/sums.test]
    sums/a_test.go:10:9: undefined: helpr
    FAIL	example.com/app/sums [build failed]
    FAIL
  reports: []
empty:
  code: 0
  output: |
    ?   	example.com/app/sums	[no test files]
  reports: []
