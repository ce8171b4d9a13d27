old:
  code: 1
  output: |
    TAP version 13
    1..1
    not ok 1 - test/a.test.js # time=7.55ms {
        1..1
        not ok 1 - sums # time=5.99ms {
            1..2
            ok 1 - sound # time=1.57ms
            not ok 2 - ancient # time=4.04ms
                ---
                error:
                    name: "AssertionError"
                    message: "expected 2 to be 3 // Object.is equality"
                at: "/sluice/work/test/a.test.js:7:19"
                actual: "2"
                expected: "3"
                ...
        }
    }
  reports: []
moved:
  code: 1
  output: |
    TAP version 13
    1..1
    not ok 1 - test/a.test.js # time=14.77ms {
        1..1
        not ok 1 - sums # time=13.62ms {
            1..4
            ok 1 - sound # time=3.43ms
            ok 2 - handles_errors # time=0.30ms
            ok 3 - later # SKIP
            not ok 4 - ancient # time=9.39ms
                ---
                error:
                    name: "AssertionError"
                    message: "expected 2 to be 3 // Object.is equality"
                at: "/sluice/work/test/a.test.js:13:19"
                actual: "2"
                expected: "3"
                ...
        }
    }
  reports: []
more:
  code: 1
  output: |
    TAP version 13
    1..1
    not ok 1 - test/a.test.js # time=8.97ms {
        1..1
        not ok 1 - sums # time=8.33ms {
            1..3
            not ok 1 - fresh # time=6.89ms
                ---
                error:
                    name: "AssertionError"
                    message: "expected 2 to be 3 // Object.is equality"
                at: "/sluice/work/test/a.test.js:4:19"
                actual: "2"
                expected: "3"
                ...
            ok 2 - sound # time=0.44ms
            not ok 3 - ancient # time=0.55ms
                ---
                error:
                    name: "AssertionError"
                    message: "expected 2 to be 3 // Object.is equality"
                at: "/sluice/work/test/a.test.js:10:19"
                actual: "2"
                expected: "3"
                ...
        }
    }
  reports: []
broken:
  code: 1
  output: |
    TAP version 13
    1..1
    not ok 1 - test/a.test.js
        ---
        error:
            name: "Error"
            message: "Cannot find module './helpr.js' imported from /sluice/work/test/a.test.js"
        at: "/sluice/work/test/a.test.js:1:1"
        ...
  reports: []
empty:
  code: 1
  output: |
    TAP version 13
    1..0
  reports: []
