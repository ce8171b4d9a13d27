old:
  code: 1
  output: |
    {"Time":"2027-01-04T13:54:30.42679463Z","Action":"run","Package":"example.com/app/sums","Test":"Test_sound"}
    {"Time":"2027-01-04T13:54:30.426919267Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"=== RUN   Test_sound\n"}
    {"Time":"2027-01-04T13:54:30.427714741Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"--- PASS: Test_sound (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.427747099Z","Action":"pass","Package":"example.com/app/sums","Test":"Test_sound","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.427753299Z","Action":"run","Package":"example.com/app/sums","Test":"Test_ancient"}
    {"Time":"2027-01-04T13:54:30.427760509Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"=== RUN   Test_ancient\n"}
    {"Time":"2027-01-04T13:54:30.427764365Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"    a_test.go:11: got 2\n"}
    {"Time":"2027-01-04T13:54:30.4277678Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"--- FAIL: Test_ancient (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.427772207Z","Action":"fail","Package":"example.com/app/sums","Test":"Test_ancient","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.427774831Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\n"}
    {"Time":"2027-01-04T13:54:30.427851346Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\texample.com/app/sums\t0.005s\n"}
    {"Time":"2027-01-04T13:54:30.427864646Z","Action":"fail","Package":"example.com/app/sums","Elapsed":0.005}
  reports: []
moved:
  code: 1
  output: |
    {"Time":"2027-01-04T13:54:30.77739742Z","Action":"run","Package":"example.com/app/sums","Test":"Test_sound"}
    {"Time":"2027-01-04T13:54:30.777504371Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"=== RUN   Test_sound\n"}
    {"Time":"2027-01-04T13:54:30.777514075Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"--- PASS: Test_sound (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.7775172Z","Action":"pass","Package":"example.com/app/sums","Test":"Test_sound","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.777523089Z","Action":"run","Package":"example.com/app/sums","Test":"Test_handles_errors"}
    {"Time":"2027-01-04T13:54:30.777525963Z","Action":"output","Package":"example.com/app/sums","Test":"Test_handles_errors","Output":"=== RUN   Test_handles_errors\n"}
    {"Time":"2027-01-04T13:54:30.777531882Z","Action":"output","Package":"example.com/app/sums","Test":"Test_handles_errors","Output":"--- PASS: Test_handles_errors (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.777534646Z","Action":"pass","Package":"example.com/app/sums","Test":"Test_handles_errors","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.777538081Z","Action":"run","Package":"example.com/app/sums","Test":"Test_later"}
    {"Time":"2027-01-04T13:54:30.777540545Z","Action":"output","Package":"example.com/app/sums","Test":"Test_later","Output":"=== RUN   Test_later\n"}
    {"Time":"2027-01-04T13:54:30.777543239Z","Action":"output","Package":"example.com/app/sums","Test":"Test_later","Output":"    a_test.go:15: not yet\n"}
    {"Time":"2027-01-04T13:54:30.777546133Z","Action":"output","Package":"example.com/app/sums","Test":"Test_later","Output":"--- SKIP: Test_later (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.777548998Z","Action":"skip","Package":"example.com/app/sums","Test":"Test_later","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.777551291Z","Action":"run","Package":"example.com/app/sums","Test":"Test_ancient"}
    {"Time":"2027-01-04T13:54:30.777553785Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"=== RUN   Test_ancient\n"}
    {"Time":"2027-01-04T13:54:30.777556669Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"    a_test.go:22: got 2\n"}
    {"Time":"2027-01-04T13:54:30.777559553Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"--- FAIL: Test_ancient (0.00s)\n"}
    {"Time":"2027-01-04T13:54:30.777563149Z","Action":"fail","Package":"example.com/app/sums","Test":"Test_ancient","Elapsed":0}
    {"Time":"2027-01-04T13:54:30.777565392Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\n"}
    {"Time":"2027-01-04T13:54:30.778051652Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\texample.com/app/sums\t0.006s\n"}
    {"Time":"2027-01-04T13:54:30.778073064Z","Action":"fail","Package":"example.com/app/sums","Elapsed":0.007}
  reports: []
more:
  code: 1
  output: |
    {"Time":"2027-01-04T13:54:31.135886601Z","Action":"run","Package":"example.com/app/sums","Test":"Test_fresh"}
    {"Time":"2027-01-04T13:54:31.135984287Z","Action":"output","Package":"example.com/app/sums","Test":"Test_fresh","Output":"=== RUN   Test_fresh\n"}
    {"Time":"2027-01-04T13:54:31.135991077Z","Action":"output","Package":"example.com/app/sums","Test":"Test_fresh","Output":"    a_test.go:6: got 2\n"}
    {"Time":"2027-01-04T13:54:31.135996746Z","Action":"output","Package":"example.com/app/sums","Test":"Test_fresh","Output":"--- FAIL: Test_fresh (0.00s)\n"}
    {"Time":"2027-01-04T13:54:31.1359994Z","Action":"fail","Package":"example.com/app/sums","Test":"Test_fresh","Elapsed":0}
    {"Time":"2027-01-04T13:54:31.136004367Z","Action":"run","Package":"example.com/app/sums","Test":"Test_sound"}
    {"Time":"2027-01-04T13:54:31.136006661Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"=== RUN   Test_sound\n"}
    {"Time":"2027-01-04T13:54:31.136009645Z","Action":"output","Package":"example.com/app/sums","Test":"Test_sound","Output":"--- PASS: Test_sound (0.00s)\n"}
    {"Time":"2027-01-04T13:54:31.13601251Z","Action":"pass","Package":"example.com/app/sums","Test":"Test_sound","Elapsed":0}
    {"Time":"2027-01-04T13:54:31.136014733Z","Action":"run","Package":"example.com/app/sums","Test":"Test_ancient"}
    {"Time":"2027-01-04T13:54:31.136016756Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"=== RUN   Test_ancient\n"}
    {"Time":"2027-01-04T13:54:31.13601947Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"    a_test.go:16: got 2\n"}
    {"Time":"2027-01-04T13:54:31.136022264Z","Action":"output","Package":"example.com/app/sums","Test":"Test_ancient","Output":"--- FAIL: Test_ancient (0.00s)\n"}
    {"Time":"2027-01-04T13:54:31.136024568Z","Action":"fail","Package":"example.com/app/sums","Test":"Test_ancient","Elapsed":0}
    {"Time":"2027-01-04T13:54:31.136029906Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\n"}
    {"Time":"2027-01-04T13:54:31.138055095Z","Action":"output","Package":"example.com/app/sums","Output":"FAIL\texample.com/app/sums\t0.008s\n"}
    {"Time":"2027-01-04T13:54:31.138082186Z","Action":"fail","Package":"example.com/app/sums","Elapsed":0.008}
  reports: []
broken:
  code: 2
  output: |
    # example.com/app/sums [example.com/app/sums.test]
    sums/a_test.go:10:9: undefined: helpr
    FAIL	example.com/app/sums [build failed]
  reports: []
empty:
  code: 0
  output: |
    {"Time":"2027-01-04T13:54:31.506208049Z","Action":"output","Package":"example.com/app/sums","Output":"?   \texample.com/app/sums\t[no test files]\n"}
    {"Time":"2027-01-04T13:54:31.506284804Z","Action":"skip","Package":"example.com/app/sums","Elapsed":0}
  reports: []
