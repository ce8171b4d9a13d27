old:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ✓ test/a.test.js > sums > sound 3ms
     × test/a.test.js > sums > ancient 6ms
       → expected 2 to be 3 // Object.is equality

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
       Start at  13:53:26
       Duration  422ms (transform 41%, tests 25%, import 25%, worker 8%)

  reports: []
moved:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     ✓ test/a.test.js > sums > sound 4ms
     ✓ test/a.test.js > sums > handles_errors 0ms
     ↓ test/a.test.js > sums > later
     × test/a.test.js > sums > ancient 5ms
       → expected 2 to be 3 // Object.is equality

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
       Start at  13:53:27
       Duration  429ms (transform 57%, import 23%, tests 14%, worker 6%)

  reports: []
more:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

     × test/a.test.js > sums > fresh 7ms
       → expected 2 to be 3 // Object.is equality
     ✓ test/a.test.js > sums > sound 3ms
     × test/a.test.js > sums > ancient 1ms
       → expected 2 to be 3 // Object.is equality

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
       Start at  13:53:28
       Duration  455ms (transform 44%, tests 27%, import 21%, worker 8%)

  reports: []
broken:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work


    ⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯

     FAIL  test/a.test.js [ test/a.test.js ]
    Error: Cannot find module './helpr.js' imported from /sluice/work/test/a.test.js
     ❯ test/a.test.js:1:1
          1| import './helpr.js';
           | ^
          2| import { describe, expect, test } from 'vitest';
          3| describe('sums', () => {

    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
    Serialized Error: { code: 'ERR_MODULE_NOT_FOUND' }
    ⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[1/1]⎯


     Test Files  1 failed (1)
          Tests  no tests
       Start at  13:53:29
       Duration  577ms (worker 99%, environment 1%)

  reports: []
empty:
  code: 1
  output: |2+
    
     RUN  v5.1.2 /sluice/work

    No test files found, exiting with code 1

    include: **/*.{test,spec}.?(c|m)[jt]s?(x)
    exclude:  **/node_modules/**, **/.git/**

  reports: []
