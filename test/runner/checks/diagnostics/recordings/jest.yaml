old:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✓ sound (4 ms)
        ✕ ancient (4 ms)

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           5 |   });
           6 |   test('ancient', () => {
        >  7 |     expect(1 + 1).toBe(3);
             |                   ^
           8 |   });
           9 | });
          10 |

          at Object.toBe (test/a.test.js:7:19)

    Test Suites: 1 failed, 1 total
    Tests:       1 failed, 1 passed, 2 total
    Snapshots:   0 total
    Time:        0.656 s
    Ran all test suites.
  reports: []
moved:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✓ sound (5 ms)
        ✓ handles_errors (6 ms)
        ✕ ancient (5 ms)
        ○ skipped later

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          11 |   });
          12 |   test('ancient', () => {
        > 13 |     expect(1 + 1).toBe(3);
             |                   ^
          14 |   });
          15 | });
          16 |

          at Object.toBe (test/a.test.js:13:19)

    Test Suites: 1 failed, 1 total
    Tests:       1 failed, 1 skipped, 2 passed, 4 total
    Snapshots:   0 total
    Time:        0.812 s, estimated 1 s
    Ran all test suites.
  reports: []
more:
  code: 1
  output: |
    FAIL test/a.test.js
      sums
        ✕ fresh (5 ms)
        ✓ sound
        ✕ ancient (1 ms)

      ● sums › fresh

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

          2 | describe('sums', () => {
          3 |   test('fresh', () => {
        > 4 |     expect(1 + 1).toBe(3);
            |                   ^
          5 |   });
          6 |   test('sound', () => {
          7 |     expect(1 + 1).toBe(2);

          at Object.toBe (test/a.test.js:4:19)

      ● sums › ancient

        expect(received).toBe(expected) // Object.is equality

        Expected: 3
        Received: 2

           8 |   });
           9 |   test('ancient', () => {
        > 10 |     expect(1 + 1).toBe(3);
             |                   ^
          11 |   });
          12 | });
          13 |

          at Object.toBe (test/a.test.js:10:19)

    Test Suites: 1 failed, 1 total
    Tests:       2 failed, 1 passed, 3 total
    Snapshots:   0 total
    Time:        0.489 s, estimated 1 s
    Ran all test suites.
  reports: []
broken:
  code: 1
  output: |
    FAIL test/a.test.js
      ● Test suite failed to run

        Cannot find module './helpr.js' from 'test/a.test.js'

        > 1 | require('./helpr.js');
            | ^
          2 |
          3 | describe('sums', () => {
          4 |   test('sound', () => {

          at Resolver._throwModNotFoundError (../node_modules/jest-resolve/build/index.js:1031:11)
          at Object.require (test/a.test.js:1:1)

    Test Suites: 1 failed, 1 total
    Tests:       0 total
    Snapshots:   0 total
    Time:        0.485 s, estimated 1 s
    Ran all test suites.
  reports: []
empty:
  code: 1
  output: |
    No tests found, exiting with code 1
    Run with `--passWithNoTests` to exit with code 0
    In /sluice/work
      1 file checked.
      testMatch: **/__tests__/**/*.?([mc])[jt]s?(x), **/?(*.)+(spec|test).?([mc])[jt]s?(x) - 0 matches
      testPathIgnorePatterns: /node_modules/ - 1 match
      testRegex:  - 0 matches
    Pattern:  - 0 matches
  reports: []
