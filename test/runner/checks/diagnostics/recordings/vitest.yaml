old:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (2 tests | 1 failed) 10ms
       ❯ sums (2)
         ✓ sound 2ms
         × ancient 6ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:7:19
          5|   });
          6|   test('ancient', () => {
          7|     expect(1 + 1).toBe(3);
           |                   ^
          8|   });
          9| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  1 failed | 1 passed (2)
       Start at  13:53:21
       Duration  476ms (transform 51%, import 23%, tests 15%, worker 10%)

  reports: []
moved:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (4 tests | 1 failed | 1 skipped) 20ms
       ❯ sums (4)
         ✓ sound 4ms
         ✓ handles_errors 1ms
         ↓ later
         × ancient 14ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:13:19
         11|   });
         12|   test('ancient', () => {
         13|     expect(1 + 1).toBe(3);
           |                   ^
         14|   });
         15| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  1 failed | 2 passed | 1 skipped (4)
       Start at  13:53:22
       Duration  488ms (transform 56%, import 20%, tests 20%, worker 4%)

  reports: []
more:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (3 tests | 2 failed) 16ms
       ❯ sums (3)
         × fresh 9ms
         ✓ sound 0ms
         × ancient 1ms

    ⎯⎯⎯⎯⎯⎯⎯ Failed Tests 2 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js > sums > fresh
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:4:19
          2| describe('sums', () => {
          3|   test('fresh', () => {
          4|     expect(1 + 1).toBe(3);
           |                   ^
          5|   });
          6|   test('sound', () => {

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/2]⎯

     FAIL  test/a.test.js > sums > ancient
    AssertionError: expected 2 to be 3 // Object.is equality

    - Expected
    + Received

    - 3
    + 2

     ❯ test/a.test.js:10:19
          8|   });
          9|   test('ancient', () => {
         10|     expect(1 + 1).toBe(3);
           |                   ^
         11|   });
         12| });

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[2/2]⎯


     Test Files  1 failed (1)
          Tests  2 failed | 1 passed (3)
       Start at  13:53:23
       Duration  489ms (transform 46%, import 26%, tests 22%, worker 6%)

  reports: []
broken:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ❯ test/a.test.js (0 test)

    ⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js [ test/a.test.js ]
    Error: Cannot find module './helpr.js' imported from /sluice/work/test/a.test.js
     ❯ test/a.test.js:1:1
          1| import './helpr.js';
           | ^
          2| import { describe, expect, test } from 'vitest';
          3| describe('sums', () => {

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  no tests
       Start at  13:53:25
       Duration  414ms (worker 98%, environment 2%)

  reports: []
empty:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

    No test files found, exiting with code 1

    include: **/*.{test,spec}.?(c|m)[jt]s?(x)
    exclude:  **/node_modules/**, **/.git/**

  reports: []
